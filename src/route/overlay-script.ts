import { Hono } from "hono";
import { etag } from "hono/etag";
import { noSuchPath } from "./errors.ts";

/** Open to anybody, from any origin: it is the same for everyone and holds no secret. */
export const overlayScriptRoutes = new Hono().get("/:file{[\\w.-]+\\.js}", etag(), async (c) => {
  const { overlayFiles } = await import("#overlay-files");
  const file = c.req.param("file");
  const script = overlayFiles[file];
  if (script === undefined) return noSuchPath();
  return c.body(script, 200, {
    "content-type": "text/javascript; charset=utf-8",
    // A chunk's name holds a hash of its content.
    "cache-control": file === "overlay.js" ? "no-cache" : "public, max-age=31536000, immutable",
    "access-control-allow-origin": "*",
    "cross-origin-resource-policy": "cross-origin",
  });
});
