import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { Hono } from "hono";
import { html } from "hono/html";
import type { RegisteredApp } from "../../github/index.ts";
import { convertManifest, webUrlOf } from "../../github/index.ts";
import { refuseOtherHost } from "../../loopback/host-guard.ts";
import { listen } from "../../loopback/listen.ts";
import { toNodeListener } from "../../loopback/node-listener.ts";
import { assertSafeForSecrets } from "../../review/hosts.ts";
import { type AppWish, manifestOf } from "./manifest.ts";

const page = (body: unknown) =>
  html`<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Maple</title>
<body style="font: 1rem/1.5 system-ui; max-width: 34rem; margin: 15vh auto; padding: 1rem">${body}</body></html>`;

/**
 * GitHub's manifest flow. A browser has to post the manifest, so `url` is a page on loopback that does; GitHub sends
 * the person back to it with a code, which buys the App's details.
 */
export async function registerApp(
  wish: AppWish,
  apiUrl: string,
): Promise<{ url: string; app: Promise<RegisteredApp> }> {
  assertSafeForSecrets(apiUrl, "MAPLE_GITHUB_API");
  const state = randomUUID();
  const account = wish.org ? `/organizations/${encodeURIComponent(wish.org)}` : "";
  const routes = new Hono();
  const server = createServer(
    toNodeListener(async (request) => refuseOtherHost(request.headers.get("host")) ?? routes.fetch(request)),
  );
  const origin = `http://127.0.0.1:${await listen(server, 0)}`;
  const manifest = manifestOf(wish, `${origin}/registered`);

  routes.get(`/${state}`, (c) =>
    c.html(
      page(html`<h1>Register Maple's ${wish.kind} App</h1>
<p>${manifest.description} It asks for:</p>
<ul>${Object.entries(manifest.default_permissions).map(([name, level]) => html`<li>${name.replace("_", " ")}: ${level}</li>`)}</ul>
<form method="post" action="${webUrlOf(apiUrl)}${account}/settings/apps/new?state=${state}">
<input type="hidden" name="manifest" value="${JSON.stringify(manifest)}">
<button autofocus style="font: inherit; padding: 0.5rem 1rem">Continue to GitHub</button></form>`),
    ),
  );

  const app = new Promise<RegisteredApp>((resolve) => {
    routes.get("/registered", async (c) => {
      const code = c.req.query("code");
      // Any website can send a browser here, with the code of an App of its own.
      if (!code || c.req.query("state") !== state)
        return c.html(page("This is not the registration that Maple began."), 403);
      const converted = convertManifest(apiUrl, code);
      resolve(converted);
      const heading = await converted.then(
        () => "The App is registered",
        () => "That did not work",
      );
      c.header("connection", "close");
      server.close();
      // A browser keeps spare connections open, which would keep the command running.
      setTimeout(() => server.closeAllConnections(), 1_000).unref();
      return c.html(page(html`<h1>${heading}</h1><p>The terminal says what to do next.</p>`));
    });
  });
  return { url: `${origin}/${state}`, app };
}
