import { setTimeout as sleep } from "node:timers/promises";
import { middleOf, overlayOf } from "../../overlay/site.ts";
import { targetIn } from "./model.ts";

const BUTTONS = 120;

/** An app that is all buttons below its heading, so that a stray press cannot miss. */
export const APP = `<style>
  body { margin: 0 } h1 { height: 40px; margin: 0; font-size: 16px }
  main { display: grid; grid-template-columns: repeat(auto-fill, minmax(120px, 1fr)); height: calc(100vh - 40px); grid-auto-rows: 64px; overflow: hidden }
</style><h1>Orders</h1><main>${Array.from({ length: BUTTONS }, (_, at) => `<button id="b${at}">Delete ${at}</button>`).join("")}</main>
<script>
  for (const type of ["pointerdown", "mousedown", "mouseup", "touchend", "click", "dblclick"])
    document.querySelector("main").addEventListener(type, ({ target }) => appWasPressed(type + " on " + target.textContent));
</script>`;

/** Runs in the page. It notes on each canvas the hash of the bytes that were painted there, which is what the reviewer sees. */
export function noteWhatCanvasesShow() {
  const hashes = new WeakMap();
  const decode = createImageBitmap;
  window.createImageBitmap = async (source, ...rest) => {
    const bitmap = await decode(source, ...rest);
    if (!(source instanceof Blob)) return bitmap;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await source.arrayBuffer()));
    hashes.set(bitmap, Array.from(digest.slice(0, 5), (byte) => byte.toString(16).padStart(2, "0")).join(""));
    return bitmap;
  };
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...rest) {
    if (hashes.has(source)) this.canvas.shows = hashes.get(source);
    return drawImage.call(this, source, ...rest);
  };
}

/** Runs in the page. */
function readScreen() {
  const root = document.querySelector("[data-maple-overlay]")?.shadowRoot;
  const all = (selector) => [...(root?.querySelectorAll(selector) ?? [])];
  const [composer] = all(".composer");
  return {
    name: composer?.querySelector(".head").textContent,
    words: composer?.querySelector("textarea").value,
    pictures: all(".composer .thumbnail").map((each) => each.querySelector("canvas")?.shows),
    isBusy: !!composer?.querySelector("textarea").readOnly,
    isSending: all(".composer .foot, .notice").some((each) => each.textContent.includes("Sending…")),
    drawnOn: all(".drawing canvas")[0]?.shows,
    isDrawing: all(".drawing").length > 0,
    isPicking: all("[role=toolbar]").length > 0,
    // The pin of a draft that did arrive is in a stack with its comment's, and a notice offers to open it.
    openers: all(".pin.draft").length + all(".notice button").filter((each) => each.textContent === "Open").length,
    pins: all(".pin").length,
    offers: all(".notice button, .composer .link").map((each) => each.textContent),
    stored: localStorage["maple:drafts"],
  };
}

/** Two presses that are closer than this, in time and in space, are a double click. */
const DOUBLE_MS = 600;
const DOUBLE_PX = 40;

/** One of the reviewer's tabs: what it shows, and their hand on it. */
export function tabOf(page) {
  let last = { x: 0, y: 0, atMs: 0 };
  async function pressAt(point, gesture, betweenHalves = () => {}) {
    if (Math.hypot(point.x - last.x, point.y - last.y) < DOUBLE_PX)
      await sleep(Math.max(0, last.atMs + DOUBLE_MS - Date.now()));
    const { x, y } = point;
    if (gesture === "tap") await page.touchscreen.tap(x, y);
    else if (gesture === "click") await page.mouse.click(x, y);
    else await pressTwice(point, gesture, betweenHalves);
    last = { x, y, atMs: Date.now() };
  }

  /** The events carry their own times, so that a busy machine cannot turn a double click into two clicks. */
  async function pressTwice({ x, y }, gesture, betweenHalves) {
    const input = await page.context().newCDPSession(page);
    const startS = Date.now() / 1000;
    for (const half of [0, 1]) {
      const timestamp = startS + half * 0.02;
      if (gesture === "double tap") {
        await input.send("Input.dispatchTouchEvent", {
          type: "touchStart",
          touchPoints: [{ x: x + half, y }],
          timestamp,
        });
        await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
      } else {
        const press = { x, y, button: "left", clickCount: half + 1, timestamp };
        await input.send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y, timestamp });
        await input.send("Input.dispatchMouseEvent", { type: "mousePressed", buttons: 1, ...press });
        await input.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...press });
      }
      if (half === 0) await betweenHalves();
    }
    await input.detach();
  }

  return {
    page,
    ui: overlayOf(page),
    openers: page.locator("[data-maple-overlay]").locator('.pin.draft, .notice button:text-is("Open")'),
    pressAt,
    async press(control, gesture = "click") {
      // Hovering waits until the control stands still, and fails if something covers it.
      await control.hover();
      await pressAt(await middleOf(control), gesture);
    },
    async look() {
      const screen = await page.evaluate(readScreen);
      return { ...screen, target: screen.name && targetIn(screen.name) };
    },
    /** The app's buttons that are in full view, with nothing of Maple's near their middle. */
    freeButtons: () =>
      page.evaluate(() =>
        [...document.querySelectorAll("main button")].flatMap((button, target) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const point = { x: x + width / 2, y: y + height / 2 };
          const isFree = (dy) => document.elementFromPoint(point.x, point.y + dy) === button;
          return point.y < innerHeight * 0.6 && [-20, 0, 20].every(isFree) ? [{ target, point }] : [];
        }),
      ),
  };
}
