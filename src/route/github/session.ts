import type { Context } from "hono";
import * as z from "zod/mini";
import type { OAuthApp, UserToken } from "../../github/index.ts";
import { RecentMap, renewUserToken } from "../../github/index.ts";
import { inTurn, MAX_TURN_WAIT_MS } from "../../queue/in-turn.ts";
import { sealedCookie } from "./sealed-cookie.ts";

const sessionSchema = z.object({
  token: z.string(),
  refreshToken: z.optional(z.string()),
  expiresAtMs: z.optional(z.number()),
});
type Session = z.infer<typeof sessionSchema>;

export interface CookieSessions {
  start(c: Context, grant: UserToken): Promise<void>;
  /** The caller's GitHub token, renewed first if it is about to expire. */
  token(c: Context): Promise<string | undefined>;
  end(c: Context): void;
}

/** How long a sign-in lasts. Each renewal of its token starts this time again. */
const SESSION_SECONDS = 30 * 24 * 3600;
const RENEW_EARLY_MS = 60_000;
/** How long after a renewal the old cookie still works, for requests that were already on their way. */
const IN_FLIGHT_MS = 60_000;

function sessionOf({ access_token, refresh_token, expires_in }: UserToken): Session {
  return {
    token: access_token,
    refreshToken: refresh_token,
    expiresAtMs: expires_in && Date.now() + expires_in * 1000,
  };
}

export function sessions(app: OAuthApp, sealing: { secret: string; path: string }): CookieSessions {
  const cookie = sealedCookie("maple-session", sessionSchema, sealing);
  const renewed = new RecentMap<string, { session: Session; atMs: number }>(200);

  // A refresh token works once, and a page sends several requests together.
  async function renew(refreshToken: string): Promise<Session | undefined> {
    const renewOnce = async () => {
      if (renewed.has(refreshToken)) return;
      const token = await renewUserToken(app, refreshToken);
      if (token) renewed.set(refreshToken, { session: sessionOf(token), atMs: Date.now() });
    };
    await inTurn(refreshToken, renewOnce, MAX_TURN_WAIT_MS);
    const found = renewed.get(refreshToken);
    return found && Date.now() - found.atMs < IN_FLIGHT_MS ? found.session : undefined;
  }

  return {
    start: (c, grant) => cookie.write(c, sessionOf(grant), SESSION_SECONDS),
    end: cookie.clear,
    async token(c) {
      const session = await cookie.read(c);
      if (!session?.expiresAtMs || session.expiresAtMs - Date.now() > RENEW_EARLY_MS) return session?.token;
      const next = session.refreshToken ? await renew(session.refreshToken) : undefined;
      // On failure the cookie stays: another instance may have just renewed it, and its answer must not be undone.
      if (next) await cookie.write(c, next, SESSION_SECONDS);
      return next?.token;
    },
  };
}
