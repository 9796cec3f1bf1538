import { expect, it } from "vitest";
import { middleOf, screenshotIsStored, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { holdBack, holdEncoding } from "./hold-back.ts";

const newPage = useBrowser();
const TITLE = `<h1 style="margin:60px">Title</h1>`;
const STILL = { reducedMotion: "reduce" };

async function withDraft(device) {
  const opened = await visit(await newPage(device), await startSite(TITLE));
  await opened.ui.pick(opened.page.locator("h1"));
  await opened.page.keyboard.type("Words");
  await screenshotIsStored(opened.page);
  return opened;
}

const holdSearch = (site) => holdBack(site, ({ url }) => /\/search-[^/]*\.js$/.test(url));

/** The width that the composer has when its animation is at `ms`. The animation is then paused there. */
const widthAt = (ui, ms) =>
  ui.root.locator(".composer").evaluate((card, ms) => {
    const [animation] = card.getAnimations();
    if (animation) Object.assign(animation, { playbackRate: 0, currentTime: ms });
    return card.getBoundingClientRect().width;
  }, ms);

it.each([
  ["a desktop", {}],
  ["a desktop with reduced motion", STILL],
  ["a phone", { viewport: { width: 390, height: 844 } }],
])("shows a restored composer only once it has its place, and takes typing before that, on %s", async (_, device) => {
  const { page, site, ui } = await withDraft(device);
  const release = holdSearch(site);
  // The page's clock for animations stands still, so that a busy machine cannot use up the second.
  const session = await page.context().newCDPSession(page);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await page.reload();
  expect(await widthAt(ui, 500)).toBe(0);
  await page.keyboard.type("!");
  release();
  await ui.button("Send").waitFor();
  expect(await ui.box.inputValue()).toContain("!");
});

it("shows a restored composer although the search does not answer", async () => {
  const { page, site, ui } = await withDraft();
  const release = holdSearch(site);
  await page.reload();
  await ui.button("Send").click();
  await ui.text("Comment 1 sent").waitFor();
  release();
});

it("keeps a card under the pointer when its element turns up, and moves it once the pointer has left", async () => {
  const { page, site, ui } = await withDraft(STILL);
  site.body = "<main></main>";
  await page.reload();
  await ui.button("Send").hover();
  const aimedAt = await middleOf(ui.button("Send"));
  await page.evaluate((html) => document.body.insertAdjacentHTML("afterbegin", html), TITLE);
  await ui.root.locator(".outline").waitFor();
  expect(await middleOf(ui.button("Send"))).toEqual(aimedAt);

  await page.mouse.move(5, 700);
  await expect.poll(() => middleOf(ui.button("Send"))).not.toEqual(aimedAt);
});

it("keeps Send in place when the screenshot turns out to have nowhere to go", async () => {
  const site = await startSite(TITLE, { keepsPictures: false });
  const release = holdBack(site, ({ url }) => url.endsWith("/me"));
  const page = await newPage(STILL);
  await holdEncoding(page);
  const { ui } = await visit(page, site);
  await ui.pick(page.locator("h1"));
  await ui.text("Taking a screenshot").waitFor();
  const aimedAt = await middleOf(ui.button("Send"));
  release();
  await ui.button("Attach a picture").waitFor({ state: "detached" });
  await page.evaluate("release()");
  await ui.text("nowhere to keep pictures").waitFor();
  expect(await middleOf(ui.button("Send"))).toEqual(aimedAt);
});
