import { getRequestListener } from "@hono/node-server";
import type { Handler } from "../route/core.ts";

/** A handler as `node:http` and Connect want it. */
export function toNodeListener(handler: Handler) {
  // By default the adapter replaces the global Request and Response, which in a dev server belong to the app.
  return getRequestListener(handler, { overrideGlobalObjects: false });
}
