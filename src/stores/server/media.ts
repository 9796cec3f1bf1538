import { isMapleError } from "../../review/error.ts";
import { asImage } from "../image.ts";
import type { MediaStore } from "../store.ts";
import type { ServerClient } from "./client.ts";

/** Anything else, such as "..", could name another path. */
const isPathSegment = (key: string) => /^\w[\w.-]*$/.test(key);

export function serverMedia(client: ServerClient): MediaStore {
  return {
    connector: "server",

    put: (branch, { bytes, contentType }) =>
      client.json("/media", { query: { branch }, post: { contentType, body: bytes } }),

    async get({ key }) {
      if (!isPathSegment(key)) return undefined;
      return client.bytes(`/media/${key}`, { mayBeMissing: true }).then(asImage, (error) => {
        if (isMapleError(error) && error.kind === "not_found") return undefined;
        throw error;
      });
    },

    // The server checks that no comment shows it.
    async remove(branch, key) {
      if (isPathSegment(key)) await client.bytes(`/media/${key}`, { method: "DELETE", query: { branch } });
    },

    // The server sweeps its own media stores.
    list: async () => [],
  };
}
