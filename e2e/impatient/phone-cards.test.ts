import { expect, it } from "vitest";
import { AGENT, HEAD, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
const phone = (width, height) => newPage({ viewport: { width, height }, hasTouch: true, isMobile: true });
const at = (key, style) => `<button data-maple-key="${key}" style="position:absolute;${style}">${key}</button>`;
const PAGE = `<div style="height:2000px"></div>${at("upper", "top:330px")}${at("middle", "top:400px;height:80px")}
  ${at("last", "top:1970px")}${at("bar", "position:fixed;bottom:0;left:0;height:48px")}`;

async function withLongThread(site, key) {
  const { id, number } = await site.post({ body: `About ${key}`, anchor: { key } });
  await site.act(AGENT, ...Array.from({ length: 12 }, () => ({ type: "reply", id, body: "Working on it" })));
  return { id, number };
}

/** How much of an element can be seen and touched, in pixels down its middle. */
const visibleHeight = (target) =>
  target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const rows = Array.from({ length: Math.floor(height) }, (_, row) => y + row + 0.5);
    return rows.filter((row) => element.contains(element.getRootNode().elementFromPoint(x + width / 2, row))).length;
  });

async function expectWhole(target) {
  const hidden = async () => (await target.boundingBox()).height - (await visibleHeight(target));
  await expect.poll(hidden).toBeLessThan(2);
}

it.each([
  [844, 390],
  [667, 375],
])("leaves room for the list, a thread, the composer and the states at %i x %i", async (width, height) => {
  const site = await startSite(at("title", "top:100px;left:40px") + at("other", "top:200px;left:300px"));
  const { id } = await withLongThread(site, "title");
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD } });
  for (let count = 0; count < 5; count++) await site.post({});
  const { page, ui } = await visit(await phone(width, height), site);
  const expectRoom = (target, px) => expect.poll(() => visibleHeight(target)).toBeGreaterThan(px);
  const panel = await ui.openPanel();
  await ui.button("Approve").waitFor();
  await expectRoom(panel.locator("> .scroll"), 180);
  await expectWhole(ui.button("Approve"));
  await ui.button("Page states").click();
  await expectRoom(ui.root.locator(".mock-panel"), 180);
  await expectWhole(ui.button("Apply and reload"));
  await ui.button("Back to the review").click();

  await panel.getByText("About title").click();
  await expectRoom(ui.root.locator(".thread .body"), 150);
  await ui.root.getByRole("textbox", { name: "Reply" }).fill("Line\n".repeat(20));
  await expectWhole(ui.button("Send"));
  await expectRoom(ui.root.locator(".thread .body"), 90);
  await expectWhole(page.getByRole("button", { name: "title", exact: true }));
  await ui.button("Close the thread").click();
  await ui.button("Close the panel").click();

  await ui.pick(page.getByRole("button", { name: "other", exact: true }));
  await ui.box.fill("Line\n".repeat(20));
  await expectWhole(ui.button("Send"));
  await expectWhole(ui.box);
});

it("keeps a sheet off its own element, wherever that is, and does not move the page for a new comment", async () => {
  const site = await startSite(PAGE);
  const keys = ["upper", "middle", "bar", "last"];
  for (const key of keys) await withLongThread(site, key);
  const { page, ui } = await visit(await phone(390, 844), site);
  const element = (key) => page.locator(`[data-maple-key=${key}]`);
  const panel = await ui.openPanel();
  for (const key of keys) {
    await panel.getByText(`About ${key}`).click();
    await ui.root.locator(".thread").getByText(`About ${key}`).waitFor();
    const sheetMeets = async () => {
      const [sheet, box] = [await ui.root.locator(".thread").boundingBox(), await element(key).boundingBox()];
      return box.y + box.height > 845 || (sheet.y < box.y + box.height && sheet.y + sheet.height > box.y);
    };
    await expect.poll(sheetMeets, { message: key }).toBe(false);
    await ui.button("Close the thread").click();
  }

  await page.goto(`${site.url}/?afresh`);
  await page.evaluate(() => scrollTo(0, 20));
  await ui.pick(element("middle"));
  await ui.box.fill("Line\n".repeat(20));
  await ui.root.locator(".thumbnail canvas").waitFor();
  const [sheet, box] = [await ui.root.locator(".composer").boundingBox(), await element("middle").boundingBox()];
  expect(sheet.y >= box.y + box.height || sheet.y + sheet.height <= box.y).toBe(true);
  await expectWhole(ui.button("Send"));
  expect(await page.evaluate(() => scrollY)).toBe(20);
});
