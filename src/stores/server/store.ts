import { MapleError } from "../../review/error.ts";
import { asImage } from "../image.ts";
import type { Snapshot, StoreWithMedia } from "../store.ts";
import type { ServerClient } from "./client.ts";
import { watchBranch } from "./watch.ts";

/** A project on a team server, as one of its tokens reaches it. */
export function serverStore(client: ServerClient): StoreWithMedia {
  return {
    kind: "server",

    async read(branch) {
      const snapshot = await client.json<Partial<Snapshot> | null>("/store", { query: { branch } });
      if (snapshot?.comments && snapshot.approvals && snapshot.hints) return snapshot as Snapshot;
      throw new MapleError("not_a_team_server", {
        problem: "What answers at MAPLE_URL sent no review, so it is not a Maple team server.",
        fix: "Set MAPLE_URL to the team server's own address, ending in /api/maple.",
      });
    },

    async branchOf(comment) {
      return (await client.json<{ branch: string | null }>("/store", { query: { comment } })).branch ?? undefined;
    },

    apply: (branch, changes) =>
      client.json("/store", {
        query: { branch },
        post: { contentType: "application/json", body: JSON.stringify({ changes }) },
      }),

    watch: (branch, onChange) => watchBranch(client, branch, onChange),

    media: {
      connector: "server",

      put: (branch, { bytes, contentType }) =>
        client.json("/media", { query: { branch }, post: { contentType, body: bytes } }),

      async get(key) {
        // Anything else, such as "..", could name another path.
        if (!/^\w[\w.-]*$/.test(key)) return undefined;
        return client.bytes(`/media/${key}`).then(asImage, (error: MapleError) => {
          if (error.kind === "not_found") return undefined;
          throw error;
        });
      },
    },
  };
}
