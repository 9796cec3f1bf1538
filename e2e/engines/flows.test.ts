import { describe, expect, it } from "vitest";
import { AGENT, HEAD, html, startSite } from "../overlay/site.ts";
import { startExample } from "../support/example.ts";
import { ENGINES, useEngine } from "./support/engine.ts";
import { handsOn, middleOf } from "./support/overlay.ts";

const PHONE = { width: 390, height: 844 };

/** Notes in `heard` each key and press that the app gets, and in `errors` what is thrown. */
const LISTENING = `<script>
  window.heard = [];
  window.errors = [];
  for (const type of ["keydown", "keyup", "click", "dblclick", "mousedown", "pointerdown"])
    document.addEventListener(type, (event) => event.key === "Alt" || heard.push(type + " " + (event.key ?? event.target.id)), true);
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
</script>`;

const ORDERS = `<h1 data-maple-src="src/page.tsx:3:5">Orders</h1>
  <p><span id="words">Prices include tax</span> in most countries.</p>
  <button id="delete" data-maple-src="src/page.tsx:9:7" style="margin: 40px">Delete</button>${LISTENING}`;

/** Runs in the page. No driver can drag a file in from outside, or put a picture on a headless clipboard. */
async function dropPicture() {
  const canvas = new OffscreenCanvas(64, 48);
  canvas.getContext("2d").fillRect(0, 0, 32, 48);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await canvas.convertToBlob()], "sketch.png", { type: "image/png" }));
  const box = document.querySelector("[data-maple-overlay]").shadowRoot.querySelector("textarea");
  box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, composed: true }));
}

/** Runs in the page. */
function thumbnailHasInk() {
  const canvas = document.querySelector("[data-maple-overlay]").shadowRoot.querySelector(".card canvas");
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}

describe.each(ENGINES)("in %s", (engine) => {
  const newPage = useEngine(engine);

  async function open(body, { viewport, path = "/", ...options } = {}) {
    const site = await startSite(body, options);
    const page = await newPage(viewport);
    await page.goto(site.url + path);
    return { site, page, ui: handsOn(page) };
  }

  it("takes a comment from a double click to Not fixed, and the app hears no key or press", async () => {
    const { site, page, ui } = await open(ORDERS);
    await ui.pick("#delete", "dblclick");
    await ui.send("Ask first");
    await ui.pin(1);
    const [comment] = await site.comments();
    expect(comment).toMatchObject({ body: "Ask first", anchor: { source: "src/page.tsx:9:7" } });
    expect(comment.attachments).toHaveLength(1);

    await site.act(AGENT, { type: "resolve", id: comment.id, resolution: { sha: HEAD, note: "Added a question" } });
    await ui.press("Comment 1, Resolved.*");
    await ui.shows(".card", "Comment 1");
    await ui.click("textarea");
    await page.keyboard.type("Is it the same on a phone?");
    await ui.press("(Send|Reply)", "dblclick");
    await ui.shows(".message", "same on a phone");
    expect((await site.comments())[0].status).toBe("resolved");
    // Pressed at once, it would count as a third click on Send, whose place it has taken.
    await ui.gone(".patch");
    await ui.press("Not fixed");
    await expect.poll(async () => (await site.comments())[0].status).not.toBe("resolved");
    await page.keyboard.type("It asks twice");
    await ui.gone(".patch");
    await ui.press("Send");
    await ui.shows(".message", "It asks twice");
    await page.keyboard.press("Escape");
    await ui.gone(".card");
    expect(await page.evaluate("[heard, errors]")).toEqual([[], []]);

    await page.reload();
    await ui.pin(1);
    await ui.press("Open the review.*");
    await ui.shows(".entry", "Ask first");
    await ui.click("input[type=search]");
    await page.keyboard.type("nothing like it");
    await ui.gone(".entry");
  });

  it("picks words, a region, and an element by the keyboard", async () => {
    const { site, page, ui } = await open(ORDERS);
    const words = await ui.inApp("#words");
    const { y } = middleOf(words);
    await ui.startPicking();
    await ui.press("Text");
    await ui.drag({ x: words.x + 1, y }, { x: words.x + words.width - 1, y });
    await ui.shows("textarea:focus");
    await ui.send("Words");

    await ui.startPicking();
    await ui.drag({ x: 4, y: 4 }, { x: 400, y: 240 });
    await ui.shows("textarea:focus");
    await ui.send("Region");

    await page.evaluate("document.querySelector('#delete').focus({ focusVisible: true })");
    await page.keyboard.press("Alt+c");
    await ui.shows("[role=toolbar]");
    // WebKit reports a move of the resting mouse a moment after the page has changed.
    await page.evaluate(() => new Promise((later) => setTimeout(later, 600)));
    await page.keyboard.press("Enter");
    await ui.shows("textarea:focus");
    await ui.send("Element");

    expect(await site.comments()).toMatchObject([
      { body: "Words", anchor: { quote: { exact: "Prices include tax" } } },
      { body: "Region", anchor: { region: expect.any(Object) } },
      { body: "Element", anchor: { source: "src/page.tsx:9:7" } },
    ]);
    expect(await page.evaluate("[heard, errors]")).toEqual([[], []]);
  });

  it("leaves a half-filled modal dialog open through Alt+C, drawing and Escape", async () => {
    const { site, page, ui } = await open(
      `<dialog id="form"><p id="hint">Your name</p><input id="field"></dialog>${LISTENING}<script>form.showModal()</script>`,
    );
    await ui.clickApp("#field");
    await page.keyboard.type("Ada");
    await page.keyboard.press("Alt+c");
    await ui.shows("[role=toolbar]");
    await ui.clickApp("#hint");
    await ui.shows("textarea:focus");
    await page.keyboard.type("Say why");
    await ui.press("Draw on the screenshot");
    const { x, y } = middleOf(await ui.shows("[role=application]"));
    await ui.drag({ x, y }, { x: x + 60, y: y + 40 });
    await ui.press("Done");
    await ui.gone("[role=application]");
    await ui.press("Remove the screenshot");
    await page.keyboard.press("Escape");
    await ui.press("Send now");
    await ui.pin(1);

    expect(await page.evaluate("[form.open, field.value, errors]")).toEqual([true, "Ada", []]);
    const [comment] = await site.comments();
    expect([comment.body, comment.attachments ?? []]).toEqual(["Say why", []]);
  });

  it("takes blurred words out of the comment", async () => {
    const { site, page, ui } = await open(ORDERS);
    const { x, y, width, height } = await ui.inApp("#words");
    await ui.pick("#words");
    await page.keyboard.type("Too faint");
    await ui.press("Draw on the screenshot");
    await ui.press("Blur");
    const picture = await ui.shows("[role=application]");
    const scale = picture.width / (await page.evaluate("document.documentElement.clientWidth"));
    const corner = { x: picture.x + (x + width + 10) * scale, y: picture.y + (y + height + 10) * scale };
    await ui.drag(corner, { x: picture.x - 5, y: picture.y + (y - 10) * scale });
    await ui.press("Done");
    await ui.gone("[role=application]");
    await ui.press("Send");
    await ui.pin(1);
    const [comment] = await site.comments();
    expect(comment.attachments).toHaveLength(1);
    expect(JSON.stringify(comment)).not.toMatch(/prices|include/i);
  });

  it("keeps a dropped picture and the screenshot through a failed upload and a reload", async () => {
    const { site, page, ui } = await open(ORDERS);
    await ui.pick("h1");
    await page.keyboard.type("Like this");
    await page.evaluate(dropPicture);
    await ui.button("Draw on the picture");
    await ui.button("Draw on the screenshot");
    site.fault = ({ method }) => (method === "POST" ? new Response(null, { status: 500 }) : undefined);
    await page.keyboard.press("Control+Enter");
    await ui.shows("[role=alert]");

    site.fault = undefined;
    await page.reload();
    await ui.button("Draw on the picture");
    await ui.press("Send");
    await ui.pin(1);
    const [comment] = await site.comments();
    expect([comment.body, comment.attachments.length]).toEqual(["Like this", 2]);
  });

  it("works at 390 px, on the last thing on a long page", async () => {
    const { site, page, ui } = await open(
      `<div style="height: 1500px"></div><p id="last" style="margin: 0">Terms</p>${LISTENING}`,
      { viewport: PHONE },
    );
    await expect.poll(() => page.evaluate("innerWidth")).toBe(390);
    await ui.startPicking();
    await page.evaluate("scrollTo(0, 9999)");
    await ui.clickApp("#last");
    await ui.shows("textarea:focus");
    await ui.button("Draw on the screenshot");
    await expect
      .poll(async () => {
        const [sheet, last] = [await ui.shows(".card"), await ui.inApp("#last")];
        return sheet.y >= last.y + last.height || sheet.y + sheet.height <= last.y;
      })
      .toBe(true);
    await expect.poll(() => page.evaluate(thumbnailHasInk)).toBe(true);
    await ui.send("Too faint");
    await ui.pin(1);
    expect(await site.comments()).toMatchObject([{ anchor: { quote: { exact: "Terms" } } }]);
    expect(await page.evaluate("[heard, errors]")).toEqual([[], []]);
  });

  it("shows the panel and the dock again once a thread or the picker's bar has left their place", async () => {
    const { site, page, ui } = await open(ORDERS, { viewport: PHONE });
    const styleOf = (selector, name) =>
      expect.poll(() =>
        page.evaluate(
          ([selector, name]) =>
            getComputedStyle(document.querySelector("[data-maple-overlay]").shadowRoot.querySelector(selector))[name],
          [selector, name],
        ),
      );
    await site.post({ anchor: { selector: "#delete" } });
    await ui.pin(1);
    await ui.startPicking();
    await ui.press("Move out of the way");
    await styleOf(".dock", "opacity").toBe("0");
    await page.keyboard.press("Escape");
    await styleOf(".dock", "opacity").toBe("1");

    await ui.gone(".patch");
    await ui.press("Open the review");
    await ui.click(".entry");
    await ui.shows(".thread");
    await styleOf(".panel", "clipPath").toBe("inset(50%)");
    await page.keyboard.press("Escape");
    await ui.gone(".thread");
    await page.evaluate(() => document.querySelector("[data-maple-overlay]").shadowRoot.activeElement?.blur());
    await styleOf(".panel", "clipPath").toBe("none");
  });

  it("gives the file and line in a React app, and mocks its data until the reviewer leaves that", async () => {
    const { url, placeOf } = await startExample();
    const page = await newPage();
    const ui = handsOn(page);
    const rows = () => page.evaluate("document.querySelectorAll('tbody tr').length").catch(() => undefined);
    await page.goto(`${url}/orders`);
    await expect.poll(rows).toBe(8);
    await ui.press("Open the review");
    await ui.press("Page states");
    await ui.shows("select", "GET /api/orders");
    await ui.focus("select[aria-label='GET /api/orders']");
    await page.keyboard.press("e");
    await ui.press("Apply and reload");
    await ui.button("Leave mocked data");
    await ui.pick("h1");
    await ui.send("Say what to do next");
    expect(await rows()).toBe(0);

    const [{ anchor, context }] = (await (await fetch(`${url}/api/maple/comments`)).json()).comments;
    expect(context.mock.calls).toEqual([{ key: "rest:GET /api/orders", state: "empty" }]);
    expect(anchor.source).toBe(placeOf("src/pages/orders.tsx", "<h1"));
    await ui.press("Leave mocked data");
    await expect.poll(rows).toBe(8);
  });

  it("says in the overlay's place that a browser is too old, and leaves the app alone", async () => {
    const older = `<script>delete Element.prototype.ariaLabelledByElements; window.ownFetch = fetch</script>`;
    const { page, ui } = await open(html(ORDERS, `${older}<script src="/api/maple/overlay.js"></script>`));
    const notice = () => page.evaluate("document.querySelector('maple-too-old')?.textContent ?? null");
    await expect.poll(notice).toContain("Use Chrome or Edge 135, Firefox 136, Safari or iOS 17.5");
    expect(await page.evaluate("[!!document.querySelector('maple-overlay'), fetch === ownFetch, errors]")).toEqual([
      false,
      true,
      [],
    ]);
    await ui.clickApp("maple-too-old button");
    expect(await notice()).toBe(null);
  });
});
