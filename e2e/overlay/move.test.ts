import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { guestVisit } from "../../src/loopback/pairing/guest-visit.ts";
import { useBrowser } from "../support/browser.ts";
import { AGENT, expectAccessible, HEAD, html, middleOf, REVIEWER, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const HOME = `<h1 data-maple-key="title" style="margin:80px">Orders</h1><a href="/people/zoe/edit?tab=Zoe">Settings</a>`;
const SETTINGS = html(`<button onclick="box.showModal()">Profile of Zoe</button>
<dialog id="box"><h2>Zoe Quarrington</h2><input name="apiKey" value="hunter2-hunter2"></dialog>`);
const anchor = { key: "title" };

async function open(draft = {}) {
  const site = await startSite(HOME, { files: { "/people/zoe/edit": SETTINGS } });
  async function picture(source, shade) {
    const png = new PNG({ width: 8, height: 8 });
    png.data.fill(shade);
    return {
      ...(await site.store.putPicture("feature", { bytes: PNG.sync.write(png), contentType: "image/png" })),
      source,
    };
  }
  const attachments = [await picture("capture", 100), await picture("offered", 200)];
  const comment = await site.post({ anchor, attachments, ...draft });
  return { ...(await visit(await newPage(), site)), comment, picture };
}

async function beginMove(ui) {
  await ui.pin(1).click();
  await ui.button("More actions").click();
  await ui.startPicking(() => ui.button("Move the pin").click());
}

async function pickInDialog(page, ui) {
  await ui.button("Go elsewhere first").click();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Profile of Zoe" }).click();
  await ui.startPicking(() => ui.button("Pick the place").click());
  const { x, y } = await middleOf(page.locator("dialog > h2"));
  await page.mouse.click(x, y);
  await ui.dialog("Move pin 1 here?").waitFor();
}

it("moves a resolved comment's pin into a dialog on another page, with its context and nothing else", async () => {
  const context = { url: "/", mock: { version: 1, calls: [] }, steps: [{ action: "click", label: "Old step" }] };
  const { page, site, ui, logged, comment, picture } = await open({ context });
  const { id } = comment;
  await site.act(AGENT, { type: "reply", id, body: "On it" });
  const [before] = await site.act(AGENT, {
    type: "resolve",
    id,
    resolution: { sha: HEAD, note: "Done", attachments: [await picture("capture", 50)] },
  });
  await ui.pin(1).click();
  await ui.root.getByRole("slider").waitFor();
  expect(await ui.text("where the pin was before").count()).toBe(0);
  await ui.button("Close the thread").click();
  await beginMove(ui);
  await expectAccessible(page, "choosing a new place");
  await pickInDialog(page, ui);
  await ui.button("Remove the screenshot").waitFor();
  await expectAccessible(page, "a new place");
  expect(await site.comments()).toEqual([before]);
  await ui.button("Move it here").dblclick();
  await ui.text("Pin moved").waitFor();
  await ui.expectPinOn(1, page.locator("dialog > h2"));

  const [after] = await site.comments();
  const { number, status, resolution, replies } = before;
  expect(after).toMatchObject({ number, status, resolution, replies, anchor: { quote: { exact: "Zoe Quarrington" } } });
  expect(after.context).toMatchObject({ url: page.url(), steps: [{ label: "Profile of Zoe" }] });
  expect(after.context.mock).toBeUndefined();
  expect(JSON.stringify(after)).not.toContain("hunter2");
  const [oldShot, offered] = comment.attachments;
  expect(after.attachments).toEqual([expect.objectContaining({ source: "capture" }), offered]);
  expect(await site.store.getPicture(oldShot)).toBeUndefined();
  expect(await site.store.getPicture(after.attachments[0])).toBeDefined();
  // The fix's picture shows the old place, so the new screenshot is not its "before".
  expect(await ui.root.getByRole("slider").count()).toBe(0);
  expect(await ui.button("Enlarge the screenshot").count()).toBe(2);
  expect(await ui.text("where the pin was before").count()).toBe(1);
  expect(logged).toEqual([]);

  await page.reload();
  await ui.pick(page.getByRole("button", { name: "Profile of Zoe" }));
});

it("takes no new screenshot for a comment whose own was removed", async () => {
  const { page, site, ui } = await open({ attachments: [], context: { url: "/", screenshot: "removed" } });
  await beginMove(ui);
  await pickInDialog(page, ui);
  await ui.button("Move it here").click();
  await ui.text("Pin moved").waitFor();
  expect((await site.comments())[0].context).toMatchObject({ url: page.url(), screenshot: "removed" });
  expect(site.requests).not.toContain("POST /api/maple/media");
});

it("sends no screenshot and none of the page's words for a comment that was blurred", async () => {
  const { page, site, ui, comment } = await open({ context: { url: "/", screenshot: "blurred" } });
  const context = { url: `${site.url}/people/REDACTED-WORD`, screenshot: "blurred" };
  await beginMove(ui);
  await site.act(REVIEWER, { type: "repin", id: comment.id, anchor, context });
  await ui.pin(1).waitFor({ state: "detached" });
  await pickInDialog(page, ui);
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await ui.button("Move it here").click();
  expect((await sent).postData()).not.toMatch(/zoe|quarrington|fingerprint/i);
  await ui.dialog("Comment 1").waitFor();
  await ui.expectPinOn(1, page.locator("dialog > h2"));
  expect((await site.comments())[0]).toMatchObject({
    context: { url: `${site.url}/people/REDACTED-WORD/edit`, screenshot: "blurred" },
    attachments: [{ source: "offered" }],
  });
  expect(site.requests).not.toContain("POST /api/maple/media");
});

it("keeps the new place when saving fails, and leaves the pin alone when the move is given up", async () => {
  const { page, site, ui, comment } = await open();
  await beginMove(ui);
  await pickInDialog(page, ui);
  site.fault = ({ method }) =>
    method === "PATCH" ? Response.json({ reason: "GitHub is down." }, { status: 503 }) : undefined;
  await ui.button("Move it here").click();
  await ui.dialog("Move pin 1 here?").getByText("GitHub is down.").waitFor();
  await ui.button("Leave the pin where it was").click();
  await expect.poll(() => site.requests.join()).toContain("DELETE /api/maple/media/");
  expect(await site.comments()).toEqual([comment]);
  await ui.pick(page.locator("dialog > h2"));
});

it("offers a dev server's guest only their own pin, and keeps its new address on that server", async () => {
  const guest = { id: "guest:1", name: "Ana", provenance: "guest" };
  const { page, site, ui } = await open();
  await site.post({ body: "Mine" }, guest);
  Object.assign(site.admitted, guestVisit({ ...site.admitted }, guest, "http://localhost:5173"));
  await page.reload();
  await ui.pin(1).click();
  await ui.button("More actions").click();
  expect(await ui.root.locator(".menu > div button").allInnerTexts()).toEqual(["Copy link"]);
  await ui.button("Close the thread").click();

  await ui.pin(2).click();
  await ui.button("More actions").click();
  await ui.startPicking(() => ui.button("Move the pin").click());
  await page.getByRole("link").click({ force: true });
  await ui.button("Move it here").click();
  await ui.text("Pin moved").waitFor();
  expect((await site.comments())[1].context.url).toBe("http://localhost:5173/");
});
