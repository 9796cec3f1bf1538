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

export const mediaRoutes = new Hono<RouteEnv>()
  .post("/media", async (c) => {
    const store = storeForPictures(c.var.visit);
    writer(c.var.visit);
    const branch = branchFor(c);
    const declared = Object.hasOwn(IMAGE_EXTENSIONS, mediaTypeOf(c.req.raw) ?? "");
    const image = declared && asImage(await readBytes(c.req.raw, MAX_IMAGE_BYTES, "image"));
    if (image) return c.json(await store.putPicture(branch, image), 201);
    throw new MapleError("not_an_image", {
      kind: "unsupported",
      problem: "That is not a PNG, JPEG or WebP image, so it was not saved.",
      fix: "Send one of those, with its content-type.",
    });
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
      "cache-control": "private, max-age=3600",
      "content-security-policy": "sandbox",
      vary: "authorization, cookie",
    });
  });
