import type { MiddlewareHandler } from "hono";
import { MapleError } from "../review/error.ts";
import { SERVED_HEADER } from "../review/served-header.ts";
import { mediaTypeOf, notJson } from "./body.ts";
import { errorResponse } from "./errors.ts";

export type OriginCheck = (origin: string) => boolean | Promise<boolean>;

export function isOwnOrigin(request: Request): boolean {
  const origin = request.headers.get("origin");
  const site = request.headers.get("sec-fetch-site");
  // No page can forge this header, and it holds behind a proxy that rewrites Host.
  if (site === "same-origin") return true;
  if (origin === null) return site === null || site === "none";
  const url = new URL(request.url);
  // The second is for a server behind a proxy that ends TLS.
  return origin === url.origin || origin === `https://${request.headers.get("host") ?? url.host}`;
}

export const PREFLIGHT = {
  "access-control-allow-methods": "GET, POST, PATCH, DELETE",
  "access-control-allow-headers": "authorization, content-type, if-none-match, x-maple-solo",
  "access-control-allow-private-network": "true",
  "access-control-max-age": "600",
};

/** Keeps other websites from writing or reading. Those that `allowsOrigin` accepts get CORS instead. */
export function guard(allowsOrigin?: OriginCheck): MiddlewareHandler {
  return async (c, next) => {
    const request = c.req.raw;
    const origin = request.headers.get("origin");
    const own = isOwnOrigin(request);
    const invited = !own && origin !== null && (await allowsOrigin?.(origin));
    const reads = request.method === "GET" || request.method === "HEAD";

    // Reads too, where they carry an Origin: a dev server may add CORS headers of its own to our answers.
    if (!own && !invited && (!reads || origin !== null)) {
      throw new MapleError("other_origin", {
        kind: "forbidden",
        problem: "This request has the Origin of another website, so it was refused.",
        fix: "Load the overlay from the page's own route. On a team server, add this origin to the project.",
      });
    }
    const type = mediaTypeOf(request);
    if (request.method === "OPTIONS") c.res = new Response(null, { status: 204, headers: invited ? PREFLIGHT : {} });
    else if (reads || !type || type === "application/json" || c.req.path.endsWith("/media")) await next();
    else c.res = errorResponse(notJson());

    if (invited) {
      c.header("access-control-allow-origin", origin);
      c.header("access-control-expose-headers", `etag, retry-after, ${SERVED_HEADER}`);
    }
    if (allowsOrigin) c.header("vary", "origin", { append: true });
    if (!c.res.headers.has("cache-control")) c.header("cache-control", "no-store");
    c.header("x-content-type-options", "nosniff");
  };
}
