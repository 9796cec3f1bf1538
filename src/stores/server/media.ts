import { isMapleError } from "../../review/error.ts";
import { asImage } from "../image.ts";
import type { MediaStore } from "../store.ts";
import type { ServerClient } from "./client.ts";

export function serverMedia(client: ServerClient): MediaStore {
  return {
    connector: "server",

    put: (branch, { bytes, contentType }) =>
      client.json("/media", { query: { branch }, post: { contentType, body: bytes } }),

    async get({ key }) {
      // Anything else, such as "..", could name another path.
      if (!/^\w[\w.-]*$/.test(key)) return undefined;
      return client.bytes(`/media/${key}`, { mayBeMissing: true }).then(asImage, (error) => {
        if (isMapleError(error) && error.kind === "not_found") return undefined;
        throw error;
      });
    },

    // The server's own store has already deleted the picture, along with its comment.
    remove: async () => {},
  };
}
