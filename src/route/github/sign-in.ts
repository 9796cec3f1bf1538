import { Hono } from "hono";
import * as z from "zod/mini";
import type { OAuthApp } from "../../github/index.ts";
import { pollDeviceFlow, signInError, startDeviceFlow } from "../../github/index.ts";
import { sealedCookie } from "./sealed-cookie.ts";
import type { CookieSessions } from "./session.ts";

/** Device flow, which needs neither a client secret nor a callback address for each preview. */
export function signInRoutes(app: OAuthApp, sessions: CookieSessions, sealing: { secret: string; path: string }): Hono {
  // Whoever has the device code gets the token, so the page never sees it.
  const pending = sealedCookie("maple-sign-in", z.object({ deviceCode: z.string() }), sealing);

  return new Hono()
    .post("/auth/github", async (c) => {
      const { device_code, user_code, verification_uri, expires_in, interval } = await startDeviceFlow(app);
      await pending.write(c, { deviceCode: device_code }, expires_in);
      const expiresAt = new Date(Date.now() + expires_in * 1000).toISOString();
      return c.json({ userCode: user_code, verificationUri: verification_uri, expiresAt, interval });
    })

    .patch("/auth/github", async (c) => {
      const started = await pending.read(c);
      // Another tab may have finished it.
      if (!started && (await sessions.token(c))) return c.json({ status: "linked" });
      if (!started) throw signInError({ error: "expired_token" });
      const state = await pollDeviceFlow(app, started.deviceCode);
      if (state.status === "pending") return c.json(state);
      pending.clear(c);
      if (state.status === "failed") throw state.error;
      await sessions.start(c, state.token);
      return c.json({ status: "linked" });
    })

    .delete("/auth/github", (c) => {
      pending.clear(c);
      sessions.end(c);
      return c.json({ status: "unlinked" });
    });
}
