import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { useBrowser } from "../../support/browser.ts";
import { createApp, latestBin } from "../app.ts";
import { describeJourney, reviewPreview } from "./journey.ts";

const newPage = useBrowser();
const nuxt = latestBin("nuxt/bin/nuxt.mjs");

const stack = {
  fixture: "journey-nuxt",
  dev: (port) => [nuxt, "dev", "--host", "127.0.0.1", "--port", port],
  build: [nuxt, "build"],
  serve: () => [".output/server/index.mjs"],
  output: [".output"],
  pages: [
    { path: "/", text: "Check out", file: "app/pages/index.vue", tag: "<BaseButton>" },
    { path: "/", text: "About us", file: "app/layouts/default.vue", tag: "<NuxtLink" },
    { path: "/about", text: "Open every day", file: "app/components/OpeningHours.server.vue", tag: "<p>" },
    { path: "/plain", text: "Terms of sale", file: "app/pages/plain.vue", tag: "<h1>" },
    { path: "/missing", text: "No such page", file: "app/error.vue", tag: "<h1>" },
  ],
  list: { path: "/list", file: "app/pages/list.vue", tag: "<p " },
  ownComplaints: /status of 404 .*\/missing$|No match found for location "\/missing"/,
};

describeJourney("Nuxt", newPage, stack);

it("gives a generated site's preview its overlay also from a config that has the Vite plugin", async () => {
  const app = createApp(stack.fixture);
  const file = join(app.dir, "nuxt.config.ts");
  const config = readFileSync(file, "utf8").replace("({", "({ vite: { plugins: [maple()] },");
  writeFileSync(file, `import { maple } from "maple-loop/vite";\n${config}`);
  await app.run([nuxt, "generate"], { MAPLE_PREVIEW: "1" });

  const pages = stack.pages.filter(({ path }) => path === "/plain");
  const page = await newPage();
  await reviewPreview({ ...stack, pages, serve: undefined, output: [".output/public"] }, app, page);
  // Vite's root is a folder further down, and the module must take these comments for the same app's.
  expect(await page.locator("script[data-app]").getAttribute("data-app")).toBe("apps/web shop");
});
