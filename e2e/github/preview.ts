import { handlerFromEnv } from "../../dist/route.js";
import { html } from "../overlay/site.ts";
import { listen } from "../support/listen.ts";

export const previewEnv = (github, more = {}) => ({
  ...github.env(),
  MAPLE_PREVIEW: "1",
  MAPLE_BRANCH: "feature",
  MAPLE_GITHUB_CLIENT_ID: github.clientId,
  MAPLE_SESSION_SECRET: "0123456789abcdef0123456789abcdef",
  ...more,
});

export const gateAppEnv = (app) => ({
  MAPLE_GATE_APP_ID: `${app.id}`,
  MAPLE_GATE_INSTALLATION_ID: `${app.installationId}`,
  MAPLE_GATE_PRIVATE_KEY: app.privateKey,
  MAPLE_GATE_REFRESH: "1",
});

/** A deployed preview: one page, and the built route set up from `env`. */
export function startPreview(env, body = '<h1 data-maple-src="index.html:1:1">Orders</h1>') {
  const route = handlerFromEnv(env);
  const page = () => new Response(html(body), { headers: { "content-type": "text/html" } });
  return listen((request) => (new URL(request.url).pathname.startsWith("/api/maple") ? route(request) : page()));
}

/** A browser's side of the route: it keeps cookies, and can go through the device flow. */
export function reviewerAt(origin, github) {
  const cookies = new Map();
  async function send(method, path, body, type = "application/json") {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(`${origin}/api/maple${path}`, {
      method,
      headers: { cookie, origin, "content-type": type },
      body: method === "GET" ? undefined : Buffer.isBuffer(body) ? body : JSON.stringify(body ?? {}),
    });
    const setCookies = response.headers.getSetCookie();
    for (const line of setCookies) cookies.set(...line.split(";")[0].split("="));
    return { status: response.status, setCookies, json: await response.json().catch(() => undefined) };
  }
  async function signIn(login) {
    github.enterDeviceCode((await send("POST", "/auth/github")).json.userCode, login);
    return send("PATCH", "/auth/github");
  }
  return { send, signIn, cookies };
}
