import { Hono } from "hono";
import { MapleError } from "../review/error.ts";
import { MAX_IMAGE_BYTES } from "../review/limits.ts";
import { asImage, IMAGE_EXTENSIONS } from "../stores/image.ts";
import { noMediaStore } from "../stores/pictures.ts";
import type { Store } from "../stores/store.ts";
import { mediaTypeOf, readBytes } from "./body.ts";
import { branchFor, type RouteEnv, type Visit, writer } from "./visit.ts";

function storeForPictures({ store }: Visit): Store {
  if (store.keepsPictures) return store;
  throw noMediaStore();
}

function logAll({ warn = console.error }: Visit, warnings: readonly string[]): void {
  for (const warning of warnings) warn(warning);
}

/** Clears unused pictures away beside a request, which does not wait for it. A host may cut it short at any point. */
export function sweepBehind(visit: Visit, branch: string): void {
  visit.store.sweepPictures(branch).then((warnings) => logAll(visit, warnings));
}

export const mediaRoutes = new Hono<RouteEnv>()
  .post("/media", async (c) => {
    const store = storeForPictures(c.var.visit);
    writer(c.var.visit);
    const branch = branchFor(c);
    const declared = Object.hasOwn(IMAGE_EXTENSIONS, mediaTypeOf(c.req.raw) ?? "");
    const image = declared && asImage(await readBytes(c.req.raw, MAX_IMAGE_BYTES, "image"));
    if (image) {
      // Before the upload, so that it has some time on a host that stops at the answer.
      sweepBehind(c.var.visit, branch);
      return c.json(await store.putPicture(branch, image), 201);
    }
    throw new MapleError("not_an_image", {
      kind: "unsupported",
      problem: "That is not a PNG, JPEG or WebP image, so it was not saved.",
      fix: "Send one of those, with its content-type.",
    });
  })

  .delete("/media/:key", async (c) => {
    const { visit } = c.var;
    writer(visit);
    logAll(visit, await visit.store.discardPicture(branchFor(c), c.req.param("key")));
    return c.body(null, 204);
  })

  .get("/media/:key", async (c) => {
    const image = await storeForPictures(c.var.visit).getPicture({ key: c.req.param("key") });
    if (!image) {
      throw new MapleError("not_found", {
        kind: "not_found",
        problem: "There is no image with this key.",
        fix: "Take the key from a comment's attachments.",
      });
    }
    return c.body(image.bytes, 200, {
      "content-type": image.contentType,
      // A cached picture would outlast its deletion.
      "cache-control": "no-store",
      "content-security-policy": "sandbox",
      vary: "authorization, cookie",
    });
  });
