import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { describe, expect, it } from "vitest";
import { localRoute } from "../../src/loopback/route.ts";
import { useBrowser } from "../support/browser.ts";
import { startServer } from "../support/example.ts";
import { listen } from "../support/listen.ts";
import { anchorOfClick, bin, createApp, open, tracesIn, workingCounter } from "./app.ts";

const newPage = useBrowser();
const webpack = bin("webpack/bin/webpack.js");

describe.each([
  { name: "webpack", file: "src/main.js", out: "dist" },
  { name: "webpack-vue", file: "src/basket.vue", out: "public" },
])("$name", ({ name, file, out }) => {
  async function expectExactPlace(app, url) {
    const page = await newPage();
    const complaints = await open(page, url);
    const anchor = await anchorOfClick(app, page, await workingCounter(page));
    expect(anchor).toMatchObject({ source: app.placeOf(file, "<button"), component: "Basket" });
    expect(await page.locator('script[src$="overlay.js"]').count()).toBe(1);
    expect(complaints.filter((text) => !text.startsWith("Feature flag"))).toEqual([]);
  }

  it("gives a click's file, line and column in a preview, and leaves no trace in production", async () => {
    const app = createApp(name);
    await app.run([webpack, "--mode", "production"], { MAPLE_PREVIEW: "1" });
    const route = await localRoute({ cwd: app.dir, env: {} });
    const host = new Hono().all("/api/maple/*", (c) => route(c.req.raw)).use(serveStatic({ root: join(app.dir, out) }));
    await expectExactPlace(app, await listen(host.fetch));

    await app.run([webpack, "--mode", "production"]);
    expect(tracesIn(join(app.dir, out), /maple/i)).toEqual([]);
  });

  it("gives them on the dev server", async () => {
    const app = createApp(name);
    const args = [webpack, "serve", "--mode", "development", "--host", "127.0.0.1", "--port", "auto"];
    await expectExactPlace(app, (await startServer(args, { cwd: app.dir, env: app.env })).url);
  });
});

it.each([
  ["by default", {}],
  ["with inline match resources", { INLINE_MATCH: "1" }],
])("leaves Vue's custom blocks and files that are imported as text as they are, %s", async (_how, env) => {
  const app = createApp("webpack-blocks");
  await app.run([webpack, "--mode", "production"], { MAPLE_PREVIEW: "1", ...env });
  const page = await newPage();
  await open(page, await listen(new Hono().use(serveStatic({ root: join(app.dir, "public") })).fetch));

  const sourceOf = (text) => page.getByText(text, { exact: true }).getAttribute("data-maple-src");
  expect(await sourceOf("Total")).toBe(app.placeOf("src/total.vue", "<h1"));
  expect(await sourceOf("From a script of its own")).toBe(app.placeOf("src/split.vue", "<p"));
  const example = readFileSync(join(app.dir, "src/example.vue"), "utf8");
  expect(await page.evaluate(() => window.imported)).toEqual({
    messages: [{ total: "Summe" }, { total: "Totale" }],
    byQuery: example,
    byRule: readFileSync(join(app.dir, "src/button.sample.jsx"), "utf8"),
    byAddress: example,
  });
});
