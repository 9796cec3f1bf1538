import type { Context } from "hono";
import { deleteCookie, setCookie } from "hono/cookie";

// A new secret waits in a cookie for the page that shows it. Were it in the form's own answer, each reload would make
// another, and in the address it would stay in the browser's history.
const COOKIE = "maple-new";
const OPTIONS = { path: "/projects", httpOnly: true, sameSite: "Strict" } as const;

export function showOnce(c: Context, origin: string, secret: string): void {
  setCookie(c, COOKIE, secret, { ...OPTIONS, secure: origin.startsWith("https:"), maxAge: 60 });
}

/** A neighbouring site could have set it, so check it before it is shown. */
export function takeNewSecret(c: Context): string | undefined {
  return c.req.header("cookie")?.includes(`${COOKIE}=`) ? deleteCookie(c, COOKIE, OPTIONS) : undefined;
}
