import { decodeJwt, jwtVerify } from "jose";
import { refusal } from "./access.js";

/** The App whose signed token the request carries. */
async function callingApp(c, github) {
  const jwt = /^Bearer (.+)/i.exec(c.req.header("authorization") ?? "")?.[1];
  try {
    const app = github.apps.get(Number(decodeJwt(jwt).iss));
    const { payload } = await jwtVerify(jwt, app.publicKey, { algorithms: ["RS256"], requiredClaims: ["iat", "exp"] });
    if (payload.iat <= Date.now() / 1000 && payload.exp <= Date.now() / 1000 + 600) return app;
  } catch {}
  throw refusal(401, "A JSON web token could not be decoded");
}

export function appRoutes(api, github) {
  api.get("/app", async (c) => {
    const { id, slug, permissions } = await callingApp(c, github);
    return c.json({ id, slug, permissions });
  });

  api.get("/repos/:owner/:repo/installation", async (c) => {
    const { id, slug, installationId, permissions } = await callingApp(c, github);
    if (c.req.param("owner") !== github.owner || !github.repositories.has(c.req.param("repo"))) {
      throw refusal(404, "Not Found");
    }
    return c.json({ id: installationId, app_id: id, app_slug: slug, permissions });
  });

  api.post("/app/installations/:id/access_tokens", async (c) => {
    const app = await callingApp(c, github);
    if (app.installationId !== Number(c.req.param("id"))) throw refusal(404, "Not Found");
    const token = app.token();
    const expiresAt = new Date(github.tokens.get(token).expiresAtMs).toISOString();
    return c.json({ token, expires_at: expiresAt, permissions: app.permissions }, 201);
  });
}
