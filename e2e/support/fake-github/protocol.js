import { createHash } from "node:crypto";
import { refusal } from "./access.js";

/** What every endpoint shares: the user agent, the token, and ETags. */
export function protocol(github) {
  return async (c, next) => {
    if (!c.req.header("user-agent")) throw refusal(403, "Please make sure your request has a User-Agent header");
    const token = c.req.header("authorization")?.split(" ")[1];
    const caller = github.tokens.get(token);
    const isJwt = token?.split(".").length === 3 && /\/app(\/|$)|\/installation$/.test(c.req.path);
    if (token && !isJwt && (!caller || caller.expiresAtMs < Date.now())) throw refusal(401, "Bad credentials");
    c.set("caller", caller);
    await next();
    if (c.req.method !== "GET" || c.res.status !== 200) return;
    // Of the body alone, so a full last page keeps its ETag when another page appears after it.
    const text = await c.res.text();
    const etag = `W/"${createHash("sha1").update(`${token}${text}`).digest("hex")}"`;
    const headers = { ...Object.fromEntries(c.res.headers), etag };
    c.res = undefined;
    c.res =
      c.req.header("if-none-match") === etag
        ? new Response(null, { status: 304, headers: { etag } })
        : new Response(text, { headers });
  };
}

/** The page of `items` that the request asks for, with its Link header. */
export function paged(c, items) {
  const size = Math.min(Number(c.req.query("per_page") ?? 30), 100);
  const page = Number(c.req.query("page") ?? 1);
  if (items.length > page * size) {
    const next = new URL(c.req.url);
    next.searchParams.set("page", page + 1);
    c.header("link", `<${next}>; rel="next"`);
  }
  return items.slice((page - 1) * size, page * size);
}
