import { expect, it } from "vitest";
import { overlayOf } from "../../overlay/site.ts";
import { replayEnv } from "../../replay/viewer.ts";
import { connectAgent } from "../../support/bins.ts";
import { useBrowser } from "../../support/browser.ts";
import { writeFiles } from "../../support/repo.ts";
import { latestBin } from "../app.ts";
import { describeJourney, initialisedApp } from "./journey.ts";
import { startAppServer } from "./servers.ts";

const newPage = useBrowser();
const storybook = latestBin("storybook/dist/bin/dispatcher.js");
const story = (id) => `/iframe.html?id=${id}&viewMode=story`;

const stack = {
  fixture: "journey-storybook",
  dev: (port) => [storybook, "dev", "--ci", "--no-version-updates", "--host", "127.0.0.1", "--port", port],
  build: [storybook, "build"],
  output: ["storybook-static"],
  pages: [
    { path: story("plan--yearly"), text: "Price", file: "src/plan.jsx", tag: "<button" },
    { path: story("shop--checkout"), text: "Free delivery", file: "src/shop.stories.jsx", tag: "<em>" },
    { path: story("shop--checkout"), text: "Check out", file: "src/shop.stories.jsx", tag: "<Button>" },
  ],
  list: { path: story("shop--list"), file: "src/items.jsx", tag: "<p " },
  // Storybook has no icon there, and Vite does not serve its mocker from outside the repository, where it is installed.
  ownComplaints: /404 .*\/(favicon\.ico|vite-inject-mocker-entry\.js)$/,
};

describeJourney("Storybook", newPage, stack);

const APPS_OWN_CONFIG = 'import { maple } from "maple-loop/vite";\n\nexport default { plugins: [maple()] };\n';

it("keeps each story's pins, args and steps apart in the manager, beside the app's own plugin", async () => {
  const app = await initialisedApp(stack);
  writeFiles(app.dir, { "vite.config.js": APPS_OWN_CONFIG });
  const [{ url }, page] = await Promise.all([startAppServer(app, stack.dev), newPage()]);
  const agent = await connectAgent({ cwd: app.dir, env: replayEnv() });
  await page.setViewportSize({ width: 1400, height: 1000 });
  const frame = page.frameLocator("#storybook-preview-iframe");
  const ui = overlayOf({ locator: (selector) => frame.locator(selector), mouse: page.mouse, keyboard: page.keyboard });
  const price = frame.getByRole("button", { name: "Price" });
  const search = () => frame.locator("html").evaluate(() => location.search);
  async function open(id) {
    await page.locator(`[data-item-id="${id}"]`).click();
    await expect.poll(search).toContain(`id=${id}`);
  }

  // Neither a step on another story, nor one on an earlier visit to this one, led to the comment.
  const state = "args=password:hunter2;showPassword:!true&globals=currency:CHF";
  await page.goto(`${url}/?path=/story/plan--monthly&${state}`, { timeout: 180_000 });
  await price.waitFor({ timeout: 180_000 });
  await page.locator("#control-title").fill("Team");
  await expect.poll(search).toContain("Team");
  await price.click();
  await open("plan--yearly");
  await frame.getByText("Starter").waitFor();
  await open("plan--monthly");
  await frame.getByText("Team").waitFor();
  await price.click();
  const words = "12 CHF for Team, with a password";
  await ui.pick(frame.getByText(words));

  await frame.locator("html").evaluate(() => {
    window.shortcuts = 0;
    window.__STORYBOOK_ADDONS_CHANNEL__.on("previewKeydown", () => window.shortcuts++);
  });
  await ui.send("a/s d 1 f");
  await ui.pin(1).waitFor();
  expect(await frame.locator("html").evaluate(() => window.shortcuts)).toBe(0);
  const [{ id, context }] = app.comments();
  expect(context).toMatchObject({ app: "apps/web shop/.storybook", story: "plan--monthly" });
  expect(context.steps).toHaveLength(1);
  expect(JSON.stringify(context)).not.toMatch(/hunter2|REDACTED/);
  const view = await agent.call("view_comment", { id, baseUrl: url });
  expect(view.json, view.error).toMatchObject({ found: true, text: words });
  expect(view.json.blocked).toBeUndefined();

  await ui.comment(frame.getByText("Team", { exact: true }));
  await ui.pin(2).waitFor();
  await open("plan--yearly");
  await frame.getByText("Starter").waitFor();
  await ui.pin(2).waitFor({ state: "detached" });
  await ui.comment(price);
  await ui.pin(3).waitFor();
  expect(app.comments()[2].context.url).toBe(`${url}${story("plan--yearly")}&globals=currency%3ACHF`);

  await open("plan--docs");
  const inner = frame.frameLocator('iframe[src*="plan--yearly"]');
  await inner.getByText("Starter").waitFor();
  expect([await ui.root.count(), await inner.locator("[data-maple-overlay]").count()]).toEqual([1, 0]);
  await ui.comment(price.first());
  await ui.pin(4).waitFor();
  expect(app.comments()[3]).toMatchObject({ context: { story: "plan--docs" } });
  expect(await ui.root.locator(".pin").count()).toBe(1);

  await page.goto(`${url}/?path=/story/shop--checkout`);
  const panel = await ui.openPanel();
  await panel.getByRole("heading", { name: "plan--monthly" }).waitFor();
  await Promise.all([page.waitForEvent("load"), panel.getByText("Fix", { exact: true }).first().click()]);
  await ui.expectPinOn(2, frame.getByText("Team", { exact: true }));
  expect(new URL(page.url()).searchParams.get("path")).toBe("/story/plan--monthly");

  await agent.call("reply_to_comment", { id: app.comments()[1].id, body: "Looking at it" });
  await ui.text("Looking at it").waitFor();
  expect((await fetch(`${url}/@fs${app.root}/.maple/feature/comments.json`)).status).toBe(403);
});
