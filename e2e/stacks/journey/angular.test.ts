import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, it } from "vitest";
import { overlayOf } from "../../overlay/site.ts";
import { connectAgent } from "../../support/bins.ts";
import { useBrowser } from "../../support/browser.ts";
import { latestBin } from "../app.ts";
import { describeJourney, initialisedApp } from "./journey.ts";
import { startAppServer } from "./servers.ts";

const newPage = useBrowser();
const ng = latestBin("@angular/cli/bin/ng.js");

const stack = {
  fixture: "journey-angular",
  dev: (port) => [ng, "serve", "--host", "127.0.0.1", "--port", port],
  build: [ng, "run", "shop:maple-build"],
  output: ["dist/shop/browser"],
  pages: [
    { path: "/", text: "Check out", file: "src/app/cart.html", tag: "<app-button>" },
    { path: "/", text: "Free delivery", file: "src/app/cart.html", tag: "<p>" },
    { path: "/", text: "In season", file: "src/app/badge.ts", tag: "<b>" },
  ],
  list: { path: "/shop/items", file: "src/app/items.ts", tag: '<p class="empty">' },
};

describeJourney("Angular", newPage, stack);

const statusOf = (url, headers) =>
  new Promise((resolve, reject) => {
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });

it("finds an Angular element's words and styles, follows a hot update, and keeps the route's guards", async () => {
  const app = await initialisedApp(stack);
  const { url } = await startAppServer(app, stack.dev);
  const agent = await connectAgent({ cwd: app.dir });
  const page = await newPage();
  await page.goto(url, { timeout: 180_000 });
  const lineOf = (file, text) => app.placeOf(`src/app/${file}`, text).replace(/:\d+$/, "");
  const lines = (places) => places?.map(({ path, line }) => `${path}:${line}`);
  async function contextOf(text) {
    await overlayOf(page).comment(page.getByText(text, { exact: true }), "Fix");
    return (await agent.call("get_comment_context", { id: app.comments().at(-1).id })).json;
  }

  const heading = await contextOf("Your cart");
  expect(lines(heading.textFrom)).toEqual([lineOf("cart.ts", "Your cart")]);
  expect(lines(heading.stylesFrom)).toEqual([lineOf("cart.css", ".title")]);
  const button = await contextOf("Check out");
  expect(lines([button.definedAt])).toEqual([lineOf("button.ts", "<button")]);
  expect(lines(button.stylesFrom)).toEqual([lineOf("button.ts", "button {")]);

  await page.evaluate("window.isSamePage = true");
  const template = join(app.dir, "src/app/cart.html");
  const added = "<p>🍎</p>\n<svg><text y='20'>Fresh</text></svg>\n";
  writeFileSync(template, `\uFEFF${added}${readFileSync(template, "utf8")}`.replaceAll("\n", "\r\n"));
  const sourceOf = (text) => () => page.getByText(text).getAttribute("data-maple-src");
  await expect.poll(sourceOf("Fresh")).toMatch(/cart\.html:2:6$/);
  await expect.poll(sourceOf("Free delivery")).toMatch(/cart\.html:7:3$/);
  expect(await page.evaluate("window.isSamePage")).toBe(true);

  // Vite gives out what is in node_modules, whatever its name.
  const hidden = join(app.dir, "node_modules/.maple");
  mkdirSync(hidden);
  writeFileSync(join(hidden, "comments.json"), "{}");
  expect(await statusOf(`${url}/@fs${hidden}/comments.json`)).toBe(403);
  for (const path of ["/api/maple/comments", "/maple/angular.js"]) {
    expect(await statusOf(url + path)).toBe(200);
    expect(await statusOf(url + path, { host: "shop.example.test" })).toBe(403);
  }
});
