import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { html, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const script = (app) => `<script src="/api/maple/overlay.js"${app ? ` data-app="${app}"` : ""}></script>`;
const SHARED = "packages/ui/title.tsx:1:1";
const pageIn = (...apps) => html(`<h1 data-maple-src="${SHARED}">Orders</h1>`, apps.map(script).join(""));

it("keeps one app's pins and drafts off another that is later served at the same address", async () => {
  const { page, site, ui } = await visit(await newPage(), await startSite(pageIn("apps/shop")));
  await ui.comment(page.locator("h1"), "Too small");
  await ui.pick(page.locator("h1"));
  await page.keyboard.type("Half a thought");
  expect((await site.comments())[0].context.app).toBe("apps/shop");
  const released = (usedAt) => site.post({ body: "Names no app", anchor: { selector: "h1", source: SHARED, usedAt } });
  await released([{ source: "apps/shop/src/orders.tsx:3:5" }]);
  await released([]);

  // The first script is that of `maple review`, which does not know the app.
  site.body = pageIn(undefined, "apps/admin");
  await page.reload();
  await ui.pin(3).waitFor();
  const panel = await ui.openPanel();
  await panel.getByText("Begun in apps/shop, at /").waitFor();
  await panel.getByRole("heading", { name: "apps/shop, at /" }).waitFor();
  expect([await ui.root.locator(".pin").count(), await ui.box.count()]).toEqual([1, 0]);
  await panel.getByText("Too small").click();
  await ui.text("This is in another app: apps/shop, at /.").waitFor();
  expect(await ui.button("Go there").count()).toBe(0);
});

it("takes `?id=` for a story only in Storybook, where a released comment has its story in the address", async () => {
  const site = await startSite("<h1>Orders</h1><p>Open</p>");
  const on = (id, selector) =>
    site.post({ anchor: { selector }, context: { url: `${site.url}/iframe.html?id=${id}` } });
  await on("a--one", "h1");
  await on("a--two", "p");
  const { page, ui } = await visit(await newPage(), site, "/iframe.html?id=a--two");
  await ui.pin(2).waitFor();
  // Here it names a record of this page.
  await (await ui.openPanel()).getByRole("heading", { name: "/iframe.html?id=a--one" }).waitFor();
  expect(await ui.pin(1).count()).toBe(0);

  site.body = `<div id="storybook-root">${site.body}</div>`;
  await page.goto(`${site.url}/docs/iframe?viewMode=story&id=a--two`);
  await ui.pin(2).waitFor();
  expect(await ui.pin(1).count()).toBe(0);
  await (await ui.openPanel()).getByText("Too small").last().click();
  await ui.pin(1).waitFor();
  expect(page.url()).toContain("/docs/iframe?id=a--one");
});
