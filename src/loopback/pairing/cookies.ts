import { createHash } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { type Author, authorSchema } from "../../review/comment.ts";
import { readKey, sign, verify } from "./key.ts";

const PAIRED_DAYS = 30;
const DAY_SECONDS = 24 * 3_600;

/** A visitor's two cookies: the link's secret, until they have given a name, and then who they are. */
export function pairingCookies(home: string, routePath: string) {
  // Cookies take no notice of ports, so two projects on one machine need different names.
  const project = createHash("sha256").update(home).digest("hex").slice(0, 8);
  const linkName = `maple-link-${project}`;
  const guestName = `maple-guest-${project}`;
  // With this path the app, and any backend that it proxies to, never gets them.
  const attributes = { path: routePath, httpOnly: true, sameSite: "Lax" } as const;

  return {
    keepLink: (c: Context, secret: string, secure: boolean) =>
      setCookie(c, linkName, secret, { ...attributes, secure }),
    link: (c: Context) => getCookie(c, linkName),

    keepGuest(c: Context, key: Buffer, guest: Author, secure: boolean) {
      const maxAge = PAIRED_DAYS * DAY_SECONDS;
      const token = sign(key, "guest", Date.now() + maxAge * 1000, JSON.stringify(guest));
      setCookie(c, guestName, token, { ...attributes, secure, maxAge });
      deleteCookie(c, linkName, attributes);
    },
    async guest(c: Context): Promise<Author | undefined> {
      const json = verify(await readKey(home), "guest", getCookie(c, guestName));
      return json ? authorSchema.parse(JSON.parse(json)) : undefined;
    },
  };
}

export type PairingCookies = ReturnType<typeof pairingCookies>;
