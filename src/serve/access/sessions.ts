import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Browser, Team, TeamContext } from "../team.ts";
import { DAY_MS, fromNow, mint, verify } from "./credentials.ts";

const COOKIE = "maple-session";
/** From the last sign-in or invitation. No invitation lasts longer. */
export const SESSION_DAYS = 365;

// The prefix keeps previews on neighbouring subdomains from planting a cookie. Lax is enough, because the cookie is
// only ever used while the server's own page is the tab's: a preview's requests carry a pass instead.
export function cookieOptions({ settings }: Team) {
  const secure = settings.publicOrigin?.startsWith("https:") ?? false;
  return { prefix: secure ? "host" : undefined, secure, path: "/", httpOnly: true, sameSite: "Lax" } as const;
}

export async function findBrowser(team: Team, c: TeamContext): Promise<Browser | undefined> {
  const secret = getCookie(c, COOKIE, cookieOptions(team).prefix as "host") ?? "";
  const session = await verify(team.storage.registry, "session", secret);
  return session && { session, secret };
}

/** This browser's session, or a new one that is not stored yet. */
export function browserOf(c: TeamContext): Browser {
  const { secret, credential } = mint("session");
  return c.var.browser ?? { secret, session: { ...credential, invitations: [] } };
}

export async function keepSignedIn(team: Team, c: TeamContext, { session, secret }: Browser): Promise<void> {
  const renewed = { ...session, expiresAt: fromNow(SESSION_DAYS * DAY_MS) };
  await team.storage.registry.put("session", renewed);
  c.set("browser", { session: renewed, secret });
  setCookie(c, COOKIE, secret, { ...cookieOptions(team), maxAge: (SESSION_DAYS * DAY_MS) / 1000 });
}

/** Every pass that this browser was handed ends with it. */
export async function signOut(team: Team, c: TeamContext): Promise<void> {
  if (c.var.browser) await team.storage.registry.remove("session", c.var.browser.session.id);
  deleteCookie(c, COOKIE, cookieOptions(team));
}
