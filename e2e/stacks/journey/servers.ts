import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { expect, onTestFinished } from "vitest";
import { handlerFromEnv } from "../../../dist/route.js";
import { freePort } from "../../../scripts/free-port.js";
import { listen } from "../../support/listen.ts";
import { spawnServer } from "../../support/server.js";

/** Runs one of an app's servers until the test ends. `command` takes the port, since not every tool accepts port 0. */
export async function startAppServer(app, command, more = {}) {
  const port = `${await freePort()}`;
  const env = { ...app.env, HOST: "127.0.0.1", PORT: port, ...more };
  const { listening, stop, output } = spawnServer(command(port), { cwd: app.dir, env, node: app.node });
  onTestFinished(stop);
  await listening;
  const url = `http://127.0.0.1:${port}`;
  await expect
    .poll(() => fetch(url).then(({ status }) => status), { timeout: 180_000, interval: 200 })
    .toBeLessThan(500);
  return { url, stop, output };
}

/** A host for static files, with a function for the route. Every other address gets the start page. */
export async function startStaticHost(root, env) {
  const route = handlerFromEnv(env);
  const host = new Hono()
    .all("/api/maple/*", ({ req }) => route(req.raw))
    .use(serveStatic({ root }))
    .use(serveStatic({ root, path: "index.html" }));
  return { url: await listen(host.fetch), stop() {}, output: () => "" };
}
