import { randomBytes } from "node:crypto";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { expectAccessible, overlayOf, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { attach, hasInk, holdBack, isPost, openDrawing, plainPicture, storedPictures, stroke } from "./drafting.ts";
import { holdEncoding, holdBack as holdRequests } from "./hold-back.ts";

const newPage = useBrowser();
const PAGE = `<h1 style="margin:60px">Title</h1><p style="margin:60px">Text</p>`;
const SMALL = { viewport: { width: 900, height: 600 } };
const open = async (body = PAGE, screen = SMALL) => visit(await newPage(screen), await startSite(body));

async function begin({ page, ui }, words, target = "h1") {
  await ui.pick(page.locator(target));
  await page.keyboard.type(words);
  await ui.button("Draw on the screenshot").waitFor();
}

async function secondTab({ page, site }) {
  const second = await page.context().newPage();
  await second.goto(site.url);
  return { page: second, site, ui: overlayOf(second) };
}

it("keeps the focus and Escape from the app's dialog, whichever control goes away", async () => {
  const opened = await open(`<dialog><h1>Order</h1><input value="half filled"><button>Next</button></dialog><script>
    document.querySelector("dialog").showModal();
    heard = [];
    document.addEventListener("keydown", ({ key }) => heard.push(key), true);
  </script>`);
  const { page, site, ui } = opened;
  const hasFocus = () => ui.root.evaluate((host) => !!host.shadowRoot.activeElement?.closest(".card"));
  await page.getByRole("button", { name: "Next" }).click();
  await begin(opened, "Words");
  const drawThenDone = async () => {
    await stroke(page, await openDrawing(ui));
    await ui.button("Done").click();
    await ui.button("Done").waitFor({ state: "detached" });
  };
  const dropSteps = async () => {
    await ui.text("Includes your last").click();
    await ui.button("Drop all steps").click();
  };
  for (const takeAway of [drawThenDone, () => ui.button("Remove the screenshot").click(), dropSteps]) {
    await takeAway();
    await expect.poll(hasFocus).toBe(true);
  }

  // The focus may also be on the app's field, on a pin, or on a button that is then disabled.
  await page.locator("dialog > input").focus();
  await page.keyboard.press("Escape");
  await ui.root.getByRole("button", { name: /^Draft,/ }).click();
  await ui.root.getByRole("button", { name: /^Draft,/ }).focus();
  await page.keyboard.press("Escape");
  await ui.button("Send now").click();
  await ui.pin(1).click();
  await ui.button("Resolve").click();
  await expect.poll(async () => (await site.comments())[0].status).toBe("resolved");
  await ui.button("Resolve").waitFor({ state: "detached" });
  await expect.poll(hasFocus).toBe(true);
  await page.keyboard.press("Escape");
  await ui.root.locator(".card").waitFor({ state: "detached" });
  expect(await page.evaluate("[heard, document.querySelector('dialog').open]")).toEqual([[], true]);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "hidden" });
});

it("takes the words and the send that come while a drawing is being saved", async () => {
  const opened = await open();
  const { page, site, ui } = opened;
  await begin(opened, "Words");
  await stroke(page, await openDrawing(ui));
  await page.evaluate(() => {
    const { toBlob } = HTMLCanvasElement.prototype;
    const released = new Promise((release) => Object.assign(window, { release }));
    HTMLCanvasElement.prototype.toBlob = function (done) {
      toBlob.call(this, (blob) => released.then(() => done(blob)));
    };
  });
  await page.keyboard.press("Escape");
  await page.keyboard.type(" and more");
  await page.keyboard.press("Control+Enter");
  await ui.root.getByText("Sending…").waitFor();
  await page.evaluate("release()");
  await ui.text("Comment 1 sent").waitFor();
  const [comment] = await site.comments();
  expect([comment.body, (await storedPictures(site, comment)).map(hasInk)]).toEqual(["Words and more", [true]]);
});

/** Draws and presses Done in a tab that never gets to save the drawing. */
async function finishUnsaved(opened) {
  const { page, ui } = opened;
  await begin(opened, "Words");
  await stroke(page, await openDrawing(ui));
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.toBlob = () => {};
  });
  await ui.button("Done").click();
}

async function expectSentWithInk({ site, ui }) {
  await ui.text("Comment 1 sent").waitFor();
  expect((await storedPictures(site, (await site.comments())[0])).map(hasInk)).toEqual([true]);
}

it("keeps a drawing that was done just before a reload, whatever is pressed next", async () => {
  const opened = await open();
  const { page, ui } = opened;
  await finishUnsaved(opened);
  await holdEncoding(page);
  await page.reload();
  await ui.button("Cancel").click();
  await page.evaluate("release()");
  await ui.button("Done").waitFor({ state: "detached" });
  await ui.button("Send").click();
  await expectSentWithInk(opened);
});

it("shows a draft in a tab that was already open, and saves its drawing there when the first tab closes", async () => {
  const opened = await open();
  const second = await secondTab(opened);
  await second.ui.button("Add a comment").waitFor();
  await finishUnsaved(opened);
  await opened.page.close();
  await second.ui.button("Send now").click();
  await expectSentWithInk(second);
});

it("closes a cancelled drawing in every tab, and offers to undo that only until a new one is begun", async () => {
  const opened = await open();
  const { page, ui } = opened;
  await begin(opened, "Words");
  const second = await secondTab(opened);
  await second.ui.dialog("New feedback").waitFor();
  await stroke(page, await openDrawing(ui));
  await second.ui.button("Done").waitFor();
  await ui.button("Cancel").click();
  await second.ui.button("Done").waitFor({ state: "detached" });

  const canvas = await openDrawing(ui);
  expect(await ui.text("Drawing discarded").count()).toBeGreaterThan(0);
  await stroke(page, canvas);
  expect(await ui.root.locator(".notice", { hasText: "Drawing discarded" }).count()).toBe(0);
});

it("tries a refused upload again when it is told to, and goes without pictures only by choice", async () => {
  const opened = await open();
  const { page, site, ui } = opened;
  const refusals = [
    new Response("", { status: 503 }),
    new Response("", { status: 429, headers: { "retry-after": "1" } }),
  ];
  site.fault = (request) => (isPost(request, "/media") ? refusals.shift() : undefined);
  await begin(opened, "First");
  await ui.send("");
  expect(await site.comments()).toMatchObject([{ attachments: [{ source: "capture" }] }]);

  const busy = () => new Response("", { status: 429, headers: { "retry-after": "600" } });
  site.fault = (request) => (isPost(request, "/media") ? busy() : undefined);
  await begin(opened, "Second", "body > p");
  site.requests.length = 0;
  await page.keyboard.press("Control+Enter");
  await ui.text("Try again in 10 minutes. Your draft is kept.").waitFor();
  expect(site.requests.filter((line) => line.startsWith("POST"))).toEqual(["POST /api/maple/media"]);
  await expectAccessible(page, "a failed upload");
  await ui.button("Send without pictures").click();
  await ui.pin(2).waitFor();
  expect((await site.comments())[1].attachments).toBeUndefined();
});

it.each(["/media", "/comments"])("stores what is attached and drawn while %s is on its way", async (path) => {
  const first = await open();
  const { site, ui } = first;
  await begin(first, "Words");
  const second = await secondTab(first);
  const gate = holdBack(site, path);
  await ui.button("Send").click();
  await gate.arrived;
  await attach(ui, plainPicture(10));
  await second.ui.button("Draw on the picture").waitFor();
  await stroke(second.page, await openDrawing(second.ui));
  gate.release();

  // The drawing holds the draft back until it is finished.
  await ui.text(/A drawing is not finished|This did arrive/).waitFor();
  await second.ui.button("Done").click();
  await ui.button("Done").waitFor({ state: "detached" });
  await ui.button("Send").click();
  await ui.text("Comment 1 sent").waitFor();
  const [comment, ...others] = await site.comments();
  const [screenshot, attached] = await storedPictures(site, comment);
  expect([others, hasInk(screenshot), attached]).toEqual([[], true, plainPicture(10).buffer]);
});

it("lets no late request bring back a removed screenshot or earlier words", async () => {
  const opened = await open();
  const { page, site, ui } = opened;
  await begin(opened, "Words");
  const gate = holdBack(site, "/comments");
  await page.keyboard.press("Control+Enter");
  await gate.arrived;
  await page.reload();
  await ui.button("Remove the screenshot").click();
  await ui.box.fill("Other words");
  await ui.send("");
  gate.release();
  await gate.answered;
  const stored = (await site.comments()).map(({ body, attachments }) => [body, attachments]);
  expect(stored).toEqual([["Other words", undefined]]);
});

it("sends without a screenshot that was taken before the route said that it keeps none", async () => {
  const site = await startSite(PAGE, { keepsPictures: false });
  const release = holdRequests(site, ({ url }) => url.endsWith("/me"));
  const opened = await visit(await newPage(SMALL), site);
  await begin(opened, "Words");
  release();
  await opened.ui.button("Attach a picture").waitFor({ state: "detached" });
  await opened.ui.send("");
  await opened.ui.text("sent without a picture. This preview has nowhere to keep pictures").waitFor();
  expect(await site.comments()).toMatchObject([{ body: "Words" }]);
});

it("removes a sent draft again when another tab, which had not heard of that yet, writes it back", async () => {
  const opened = await open();
  const second = await secondTab(opened);
  await begin(opened, "Words");
  await second.ui.button("Send now").waitFor();
  const stale = await second.page.evaluate("localStorage['maple:drafts']");
  await opened.ui.send("");
  await second.ui.button("Send now").waitFor({ state: "detached" });
  await second.page.evaluate((list) => localStorage.setItem("maple:drafts", list), stale);
  await expect.poll(() => second.page.evaluate("Object.keys(localStorage)")).toEqual([]);
  expect(await opened.ui.button("Send now").count()).toBe(0);
});

it("has stored the screenshot by the time that a first attached picture shows", async () => {
  const opened = await open();
  const { page, site, ui } = opened;
  await begin(opened, "");
  // As if the page were reloaded at that instant, no later write reaches the database.
  await ui.root.evaluate(({ shadowRoot }) => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      const isTooLate = shadowRoot.querySelector('[aria-label="Draw on the picture"]');
      return isTooLate ? this.count() : put.apply(this, values);
    };
  });
  await attach(ui, plainPicture(20));
  await ui.button("Draw on the picture").waitFor();
  await page.reload();
  await ui.box.waitFor();
  await ui.send("Words");
  expect(await storedPictures(site, (await site.comments())[0])).toHaveLength(2);
});

it("keeps pictures without words through a press on the page, Escape, Cancel, Discard and reloads", async () => {
  const opened = await open();
  const { page, site, ui } = opened;
  await begin(opened, "");
  await attach(ui, plainPicture(20));
  await ui.button("Draw on the picture").waitFor();
  await page.mouse.click(20, 500);
  await page.reload();

  await stroke(page, await openDrawing(ui));
  await page.reload();
  await ui.button("Cancel").click();
  await ui.root.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => ui.root.getByRole("application").getAttribute("width")).toBeTruthy();
  await page.keyboard.press("Escape");
  await ui.button("Done").waitFor({ state: "detached" });
  await page.reload();

  await ui.button("Discard").click();
  await ui.button("Undo").click();
  await ui.box.waitFor();
  await page.keyboard.press("Escape");
  await ui.button("Send now").click();
  await ui.text("It has no words yet").waitFor();
  await ui.button("Open").click();
  await ui.send("At last");
  const [screenshot, attached] = await storedPictures(site, (await site.comments())[0]);
  expect([hasInk(screenshot), attached]).toEqual([true, plainPicture(20).buffer]);
});

it("sends the good drafts of all tabs, and says which one stayed and why", async () => {
  const first = await open();
  const { page, site, ui } = first;
  await begin(first, "");
  await ui.box.fill(`Rambling ${"x".repeat(8000)}`);
  await page.keyboard.press("Escape");
  const second = await secondTab(first);
  await begin(second, "From the second tab", "body > p");
  await second.page.keyboard.press("Escape");
  await ui.text("2 drafts not sent").waitFor();
  await ui.button("Send all").click();
  await ui.text("Comment 1 sent").waitFor();
  expect(await site.comments()).toMatchObject([{ body: "From the second tab", attachments: [{}] }]);
  await ui.text(/^Rambling x+….*over the limit of 8,000/).waitFor();
  await expectAccessible(page, "a draft that stayed");
  await ui.button("Open").click();
  expect(await ui.box.inputValue()).toHaveLength(8009);
});

it("shrinks a picture of too many bytes or pixels, further for a host that asks, and converts other kinds", async () => {
  const opened = await open();
  const { site, ui } = opened;
  const limit = 200_000;
  site.fault = ({ headers }) => (headers.get("content-length") > limit ? new Response("", { status: 413 }) : undefined);
  await begin(opened, "Words");
  await ui.button("Remove the screenshot").click();
  const noise = PNG.sync.write(
    { width: 1600, height: 1400, data: randomBytes(1600 * 1400 * 4) },
    { deflateLevel: 0, filterType: 0 },
  );
  expect(noise.length).toBeGreaterThan(8 * 1024 * 1024);
  const gif = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
  await attach(ui, [
    { name: "photo.png", mimeType: "image/png", buffer: noise },
    plainPicture(30, 9000, 90),
    { name: "dot.gif", mimeType: "image/gif", buffer: gif },
    { name: "misnamed.png", mimeType: "image/png", buffer: gif },
    { name: "brief.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF") },
  ]);
  await ui.text("brief.pdf was not attached. It is not a PNG, JPEG or WebP image. Attach a screenshot").waitFor();
  await ui.box.focus();
  await ui.send("");
  const [photo, ...others] = await storedPictures(site, (await site.comments())[0]);
  expect(photo.length).toBeLessThanOrEqual(limit);
  expect(jpeg.decode(photo).width).toBeGreaterThan(400);
  expect(others.map((bytes) => jpeg.decode(bytes).width)).toEqual([2000, 1, 1]);
});

/** The names of Maple's controls that have a notice on top of any part of them. */
const coveredControls = (ui) =>
  ui.root.evaluate(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll(":is(.card, .pick-bar, .dock) :is(button, textarea, input, canvas)")]
      .filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const shares = [0.05, 0.5, 0.95];
        const isCovered = (across, down) => {
          const stack = shadowRoot.elementsFromPoint(x + width * across, y + height * down);
          return stack.includes(control) && stack[0].closest(".notice");
        };
        return (
          control.checkVisibility({ visibilityProperty: true }) &&
          shares.some((across) => shares.some((down) => isCovered(across, down)))
        );
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );

it("lays no notice over a control at any size, and draws on the whole of a phone held sideways", async () => {
  const opened = await open(PAGE, { viewport: { width: 844, height: 390 }, hasTouch: true });
  const { page, ui } = opened;
  async function atEverySize(check = () => {}) {
    for (const [width, height] of [
      [390, 844],
      [1024, 768],
      [667, 375],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => coveredControls(ui), { message: `${width} x ${height}` }).toEqual([]);
      await check(width, height);
    }
  }
  await begin(opened, "Held");
  await ui.button("Hold").click();
  await atEverySize();
  await ui.clickOn(page.locator("body > p"));
  await page.keyboard.type("Second");
  // The screenshot has to be of the phone held sideways.
  await ui.button("Draw on the screenshot").waitFor();
  await atEverySize(() => ui.button("Send").hover());
  const canvas = await openDrawing(ui);
  await atEverySize(async (width, height) => {
    await ui.button("Done").hover();
    if (height < 400) expect((await canvas.boundingBox()).width).toBeGreaterThan(width * 0.7);
  });
  await ui.button("Done").click();
  await page.keyboard.press("Escape");
  await ui.openPanel();
  await atEverySize(() => ui.button("Send all").hover());
});
