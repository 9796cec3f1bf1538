import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createServer as createVite } from "vite";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempRepo, writeFiles } from "../../../e2e/support/repo.ts";
import { noteListener, serveNuxt } from "./dev-server.ts";

/** Vite as middleware, as Nuxt runs it, with Nuxt's hooks called in their order. Gives the status of a path. */
async function startBehind(listener, { devServer = {}, allowedHosts } = {}) {
  const { dir } = tempRepo({ "public/logo.svg": "" });
  writeFiles(dir, { ".maple/note.json": "{}" });
  symlinkSync(join(dir, ".maple"), join(dir, "public/linked"));
  const hooks = {};
  const nuxt = {
    options: { rootDir: dir, app: { baseURL: "/shop/" }, devServer },
    hook: (name, handler) => Object.assign(hooks, { [name]: handler }),
  };
  if (listener) {
    noteListener(nuxt);
    await hooks.listen(undefined, { getURLs: async () => [], ...listener });
  }
  const middleware = { middlewareMode: true, ws: false, watch: null, allowedHosts };
  const vite = await createVite({ root: dir, configFile: false, appType: "custom", server: middleware });
  await serveNuxt(vite, nuxt);
  hooks["nitro:build:before"]({ options: { publicAssets: [{ dir: join(dir, "public") }] } });

  const server = createServer(vite.middlewares).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => Promise.all([vite.close(), once(server.close(), "close")]));
  return async (path) => (await fetch(`http://127.0.0.1:${server.address().port}${path}`)).status;
}

it("serves the route to this machine, and none of Maple's files through a public folder", async () => {
  const statusOf = await startBehind({ url: "http://0.0.0.0:3000/" });
  expect(await statusOf("/api/maple/comments")).toBe(200);
  expect(await statusOf("/shop/linked/note.json")).toBe(403);
});

it("takes nobody for the developer behind an older CLI's proxy that is on the network", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const statusOf = await startBehind({ url: "http://0.0.0.0:3000/", _url: "http://127.0.0.1:4000/" });
  expect(await statusOf("/api/maple/comments")).toBe(401);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("--no-fork"));
  expect(log).toHaveBeenCalledWith(expect.stringContaining("/api/maple/pair?key="));
});

it("trusts such a proxy where only this machine reaches it", async () => {
  const _url = "http+unix://%2Ftmp%2Fnuxt.sock";
  const statusOf = await startBehind({ url: "http://localhost:3000/", _url, getURLs: async () => [{ url: _url }] });
  expect(await statusOf("/api/maple/comments")).toBe(200);
});

it.each([
  [401, { devServer: { host: "127.0.0.1" }, allowedHosts: ["localhost", "192.0.2.7"] }],
  [401, { devServer: { host: "127.0.0.1", cors: { origin: "*" } }, allowedHosts: true }],
  [200, { devServer: { host: "127.0.0.1" }, allowedHosts: ["localhost", "[::1]", "shop.test"] }],
  [200, { devServer: { host: "::", cors: { origin: "*" } }, allowedHosts: true }],
])("answers %i without the module, where the CLI has set %j", async (status, settings) => {
  for (const level of ["warn", "log"]) vi.spyOn(console, level).mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  expect(await (await startBehind(undefined, settings))("/api/maple/comments")).toBe(status);
});
