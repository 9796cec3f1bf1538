import { MapleError } from "../review/error.ts";
import { createRoute, type Handler } from "./core.ts";
import type { StoreHandlerOptions } from "./options.ts";
import { signedOut } from "./signed-out.ts";

/** The route inside an app that has a sign-in and a store of its own. */
export function storeRoute(options: StoreHandlerOptions): Handler {
  const { media, basePath, branch, commit, pullRequest, requireApproval = false, streams = false } = options;
  if (!options.store || typeof options.user !== "function") {
    throw new MapleError("bad_options", {
      problem: "createMapleHandler was not told who may review, and a comment is a prompt for an agent.",
      fix: "Pass `github`, for sign-in with GitHub, or a `store` and a function `user(request)`.",
    });
  }
  const store = media ? options.store.withMedia(media) : options.store;
  const common = { served: { branch, commit, pullRequest }, requireApproval };
  return createRoute({
    basePath,
    streams,
    async admit(c) {
      const found = await options.user(c.req.raw);
      if (!found) return { ...common, ...signedOut(store.keepsPictures) };
      // Only these fields: the app's own record of a user may hold much that no comment should.
      const { id, name, avatarUrl } = found;
      const user = {
        id: String(id),
        name: String(name ?? id),
        provenance: "server",
        ...(avatarUrl ? { avatarUrl } : {}),
      };
      return { ...common, user, store };
    },
  });
}
