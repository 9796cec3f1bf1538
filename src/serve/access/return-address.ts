import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Team } from "../team.ts";
import { destinationIn, queryOf, type SignInDestination, signInFor } from "./destination.ts";
import { cookieOptions } from "./sessions.ts";

const COOKIE = "maple-return";
/** Long enough to find an invitation in one's mail, and too short to surprise anybody the next day. */
const REMEMBER_SECONDS = 3_600;
/** A browser drops a cookie of more than 4,096 bytes, name included. */
const MAX_ENCODED_CHARS = 3_900;

/** An invitation or an owner's link is opened from elsewhere, so only a cookie can tell it where the person was. */
export function rememberReturn(team: Team, c: Context, destination: SignInDestination): void {
  const query = queryOf(destination);
  if (!query || encodeURIComponent(query).length > MAX_ENCODED_CHARS) return;
  setCookie(c, COOKIE, query, { ...cookieOptions(team), maxAge: REMEMBER_SECONDS });
}

/** The destination that was remembered, which is then forgotten. */
export function takeDestination(team: Team, c: Context): SignInDestination {
  const query = getCookie(c, COOKIE, cookieOptions(team).prefix as "host");
  if (query !== undefined) deleteCookie(c, COOKIE, cookieOptions(team));
  return destinationIn(new URLSearchParams(query));
}

/** The path on this server that takes somebody who has just signed in back to where they were, if that is known. */
export function takeReturn(team: Team, c: Context): string | undefined {
  const destination = takeDestination(team, c);
  return destination.page ? signInFor(destination) : destination.path;
}
