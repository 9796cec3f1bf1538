import { join } from "node:path";
import { expect, it } from "vitest";
import { startBin } from "../support/bins.ts";
import { listen } from "../support/listen.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";
import { ask, expectNoPrivateFiles, PRIVATE_WORDS, plantPrivateFiles } from "./local-server.ts";
import { viteApp } from "./vite-app.ts";

it("keeps Maple's files from Vite's visitors, and leaves Vite's own list of denied files in force", async () => {
  const app = viteApp();
  plantPrivateFiles(app.dir);
  writeFiles(app.dir, { "trees/acer.maple/.maple-syrup.json": "{}" });
  const { url } = await app.start();
  await expectNoPrivateFiles(url, app.dir);
  expect((await ask(url, "/.env")).status).toBe(403);
  expect((await ask(url, "/trees/acer.maple/.maple-syrup.json")).text).toBe("{}");
});

it("keeps them under a base path, with a deny list of the user's own", async () => {
  const app = viteApp({ base: "/shop/", server: { cors: true, fs: { deny: ["*.key"] } } });
  plantPrivateFiles(app.dir);
  await expectNoPrivateFiles((await app.start()).url, app.dir, "/shop/");
});

it("keeps them with no limits on files at all, also from an alias", async () => {
  const app = viteApp({ server: { fs: { strict: false } }, resolve: { alias: { "/notes": "/.maple/other" } } });
  plantPrivateFiles(app.dir);
  const { url } = await app.start();
  await expectNoPrivateFiles(url, app.dir);
  expect((await ask(url, "/notes/comments.json?import&raw")).text).not.toContain(PRIVATE_WORDS);
});

it("keeps them from a preview of the project's own folder", async () => {
  const app = viteApp({ build: { outDir: "." } });
  plantPrivateFiles(app.dir);
  await expectNoPrivateFiles((await app.start({ command: "preview" })).url, app.dir);
});

it("keeps them from maple review, whatever folder or site it shows", async () => {
  const { dir } = tempRepo({ "index.html": "<h1>Orders</h1>" });
  plantPrivateFiles(dir);
  const review = async (target) =>
    (await startBin("maple", ["review", target, "--no-open"], { cwd: dir }).printed(/http:\S+(?=\n)/))[0];
  await expectNoPrivateFiles(await review("."), dir);
  expect((await ask(await review(join(dir, ".maple")), "/other/comments.json")).status).toBe(404);
  const fileServer = await listen(() => new Response(PRIVATE_WORDS));
  expect((await ask(await review(fileServer), "/.maple/other/comments.json")).status).toBe(403);
});
