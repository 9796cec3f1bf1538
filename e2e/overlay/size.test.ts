import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { startSite, visit } from "./site.ts";

const newPage = useBrowser();

it("loads 7 KB until there is something to show, 70 KB until a sent comment's pin, and 15 KB for the editor", async () => {
  const { page, site, ui, logged } = await visit(await newPage(), await startSite("<h1>Orders</h1>"));
  const scripts = () => site.requests.filter((line) => line.endsWith(".js")).map((line) => line.slice(4));
  async function gzippedBytes(paths = scripts()) {
    const bodies = await Promise.all(
      paths.map(async (path) => (await site.route(new Request(site.url + path))).text()),
    );
    return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  }

  await expect.poll(() => site.requests).toContain("GET /api/maple/events");
  expect(scripts()).toEqual(["/api/maple/overlay.js"]);
  expect.soft(await gzippedBytes()).toBeLessThanOrEqual(7_000);

  await ui.comment(page.locator("h1"));
  await ui.pin(1).waitFor();
  expect((await site.comments())[0].attachments).toHaveLength(1);
  expect(logged).toEqual([]);
  expect(await gzippedBytes()).toBeLessThanOrEqual(70_000);

  await ui.pick(page.locator("h1"));
  await ui.button("Draw on the screenshot").waitFor();
  const before = scripts();
  await ui.button("Adjust").click();
  await ui.root.getByRole("radio", { name: "Space" }).waitFor();
  const editor = scripts().slice(before.length);
  expect(editor).not.toEqual([]);
  expect(await gzippedBytes(editor)).toBeLessThanOrEqual(15_000);
});
