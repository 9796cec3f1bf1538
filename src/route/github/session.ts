import type { Context } from "hono";
import * as z from "zod/mini";
import { type Grant, type OAuthApp, requestGrant } from "../../github/oauth.ts";
import { RecentMap } from "../../github/recent.ts";
import { inTurn } from "../../stores/github/turns.ts";
import { sealedCookie } from "./sealed-cookie.ts";

const sessionSchema = z.object({
  token: z.string(),
  refreshToken: z.optional(z.string()),
  expiresAtMs: z.optional(z.number()),
});
type Session = z.infer<typeof sessionSchema>;

export interface Sessions {
  start(c: Context, grant: Grant): Promise<void>;
  /** The caller's GitHub token, renewed first if it is about to expire. */
  token(c: Context): Promise<string | undefined>;
  end(c: Context): void;
}

/** Each renewal starts it afresh. */
const SESSION_SECONDS = 30 * 24 * 3600;
const RENEW_EARLY_MS = 60_000;
/** Requests that were already on their way with the old cookie. */
const IN_FLIGHT_MS = 60_000;

function sessionOf({ access_token, refresh_token, expires_in }: Grant): Session {
  return {
    token: access_token,
    refreshToken: refresh_token,
    expiresAtMs: expires_in && Date.now() + expires_in * 1000,
  };
}

export function sessions(app: OAuthApp, sealing: { secret: string; path: string }): Sessions {
  const cookie = sealedCookie("maple-session", sessionSchema, sealing);
  const renewed = new RecentMap<string, { session: Session; atMs: number }>(200);

  // A refresh token works once, and a page sends several requests together.
  async function renew(refreshToken: string): Promise<Session | undefined> {
    await inTurn(refreshToken, async () => {
      if (renewed.has(refreshToken)) return;
      const answer = await requestGrant(app, { grant_type: "refresh_token", refresh_token: refreshToken });
      if (!("error" in answer)) renewed.set(refreshToken, { session: sessionOf(answer), atMs: Date.now() });
    });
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
