import { MapleError } from "../../review/error.ts";
import type { PullRequest, PullRequests } from "../../review/pull-request.ts";
import type { Audience } from "../../review/wire.ts";
import { withPictures } from "../pictures.ts";
import type { Records, Snapshot, Store } from "../store.ts";
import { serverBoard } from "./board.ts";
import type { ServerClient } from "./client.ts";
import { serverMedia } from "./media.ts";
import { serverWatcher } from "./watch.ts";

function onlyOnTheServer(what: string): MapleError {
  return new MapleError("only_on_the_server", {
    problem: `A token cannot ${what} on a team server.`,
    fix: "Use `maple serve` on the server's own machine.",
  });
}

function pullRequestsOn(client: ServerClient): PullRequests {
  const find = async (query: Record<string, string>) =>
    (await client.json<{ pullRequests: PullRequest[] }>("/store/pull-requests", { query })).pullRequests;
  return {
    ofBranch: async (branch) => (await find({ branch }))[0],
    withNumber: async (number) => (await find({ number: String(number) }))[0],
    open: () => find({}),
    // The server judges its own copy of the comments, so that no token can ask it about other code.
    async lackingFixes({ number }) {
      const query = { number: String(number) };
      return (await client.json<{ ids: string[] }>("/store/lacking-fixes", { query })).ids;
    },
  };
}

/** A project on a team server, as one of its tokens reaches it. */
export function serverStore(client: ServerClient): Store {
  const watch = serverWatcher(client);
  const records: Records = {
    isOnThisMachine: false,
    isPublic: async () => (await client.json<Audience>("/audience", { mayBeMissing: true })).public,
    pullRequests: pullRequestsOn(client),
    wordsOutlast: "Backups of the team server, and any mail that was sent, are not changed.",

    async read(branch, pullRequest) {
      const query = { branch, ...(pullRequest ? { pullRequest: String(pullRequest) } : {}) };
      const snapshot = await client.json<Partial<Snapshot> | null>("/store", { query });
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
        mayBeMissing: true,
      }),

    watch,
    agents: serverBoard(client, watch),

    explainEmpty: async () =>
      "Check the branch's name against data-branch on the preview's script tag, and that MAPLE_TOKEN is for the same project. The team server's inbox lists the branches that have comments.",

    branches: () => Promise.reject(onlyOnTheServer("list every branch")),
    restore: () => Promise.reject(onlyOnTheServer("import a review")),
  };
  return withPictures(records, [serverMedia(client)]);
}
