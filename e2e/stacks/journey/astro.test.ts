import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { overlayOf } from "../../overlay/site.ts";
import { useBrowser } from "../../support/browser.ts";
import { anchorOfClick, createApp, latestBin } from "../app.ts";
import { describeJourney } from "./journey.ts";
import { startAppServer } from "./servers.ts";

const newPage = useBrowser();
const astro = latestBin("astro/bin/astro.mjs");
// Without this flag, Astro moves its server to the background if a coding agent runs the tests.
const dev = (port) => [astro, "dev", "--ignore-lock", "--host", "127.0.0.1", "--port", port];

describeJourney("Astro", newPage, {
  fixture: "journey-astro",
  dev,
  build: [astro, "build"],
  serve: () => ["dist/server/entry.mjs"],
  output: ["dist"],
  pages: [
    { path: "/", text: "Check out", file: "src/pages/index.astro", tag: "<Button" },
    { path: "/islands/", text: "On sale", file: "src/pages/islands.astro", tag: "<Chip" },
    { path: "/islands/", text: "Buy", file: "src/pages/islands.astro", tag: "<Button" },
    { path: "/bare/", text: "Rendered on demand", file: "src/pages/bare.astro", tag: "<p>" },
    { path: "/terms/", text: "No refunds", file: "src/layouts/Layout.astro", tag: "<main>" },
  ],
  list: { path: "/list/", file: "src/pages/list.astro", tag: "<p " },
});

it("follows hot edits and the client router, with the Vite plugin in place of the integration and a base", async () => {
  const app = createApp("journey-astro");
  function edit(file, before, after) {
    const path = join(app.dir, file);
    writeFileSync(path, readFileSync(path, "utf8").replace(before, after));
  }
  edit("astro.config.mjs", /^/, 'import { maple } from "maple-loop/vite";\n');
  edit("astro.config.mjs", "vite: {", 'base: "/shop", vite: { plugins: [maple()],');
  const { url } = await startAppServer(app, dev);
  const page = await newPage();
  const button = page.getByText("Check out");
  await page.goto(`${url}/shop/`, { timeout: 180_000 });
  const { place } = await anchorOfClick(app, page, button);
  expect(place.source).toBe(app.placeOf("src/pages/index.astro", "<Button"));

  // Astro reloads the page for this edit only because it moves the tag.
  edit("src/components/Button.astro", "</style><button", "\n\n$&");
  const moved = app.placeOf("src/components/Button.astro", "<button");
  await expect.poll(() => button.getAttribute("data-maple-src")).toBe(moved);

  await overlayOf(page).pin(1).waitFor();
  await page.evaluate(() => Object.assign(window, { isSameLoad: true }));
  edit("src/components/Button.astro", "green", "blue");
  await expect.poll(() => button.evaluate((element) => getComputedStyle(element).color)).toBe("rgb(0, 0, 255)");
  await page.getByText("Terms").click();
  await overlayOf(page).comment(page.getByText("No refunds"));
  expect(await page.evaluate(() => window.isSameLoad)).toBe(true);
  expect(await overlayOf(page).root.count()).toBe(1);
});
