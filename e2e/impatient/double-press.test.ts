import { expect, it } from "vitest";
import { AGENT, HEAD, html, middleOf, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { holdBack } from "./hold-back.ts";

const newPage = useBrowser();
const LISTEN = `<script>for (const type of ["pointerdown", "mousedown", "click", "touchend", "keydown", "input"])
  document.addEventListener(type, () => top.postMessage(type, "*"), true);</script>`;
const HEAR = `<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>${LISTEN}`;

/** What the page and its frames have heard. Messages keep their order, so one more shows that all have arrived. */
const heard = (page) =>
  page.evaluate(async () => {
    await new Promise((resolve) => addEventListener("message", resolve, { once: true }) ?? postMessage("", "*"));
    return heard.filter(Boolean);
  });

async function open(body, { device, files } = {}) {
  const site = await startSite(HEAR + body, { keepsPictures: false, files });
  const page = await newPage(device);
  const input = await page.context().newCDPSession(page);
  // The events carry their own times, so that a busy machine cannot stretch the gap between them.
  async function press(point, clickCount, timestamp) {
    if (device?.hasTouch) {
      await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point], timestamp });
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
      return;
    }
    for (const type of ["mousePressed", "mouseReleased"]) {
      await input.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount, timestamp });
    }
  }
  /** Presses three times, and does `between` after the first. */
  async function hammer(target, between) {
    const point = await middleOf(target);
    const start = Date.now() / 1000;
    await press(point, 1, start);
    await between();
    await press({ x: point.x + 2, y: point.y }, 2, start + 0.05);
    await press(point, 3, start + 0.1);
  }
  return { ...(await visit(page, site)), press, hammer };
}

/** Waits until the composer has heard that the route keeps no pictures, so that a send uploads none. */
async function write(page, ui, words) {
  await page.keyboard.type(words);
  await ui.dialog("New feedback").getByText("This preview has nowhere to keep pictures").waitFor();
}

it.each([
  ["clicks", undefined],
  ["taps", { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }],
])("takes only the first of three %s on the dock, the page, Send and a reply's Send", async (_, device) => {
  const { page, site, ui, hammer } = await open(`<button style="margin:99px">Delete</button>`, { device });
  await hammer(ui.button("Add a comment"), () => ui.root.getByRole("toolbar").waitFor());
  await hammer(page.getByRole("button", { name: "Delete" }), () => ui.box.waitFor());
  await write(page, ui, "Fix");
  await hammer(ui.button("Send"), () => ui.box.waitFor({ state: "detached" }));

  const [{ id }] = await site.comments();
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD, note: "Done" } });
  await hammer(ui.pin(1), () => ui.button("Not fixed").waitFor());
  await ui.root.getByRole("textbox", { name: "Reply" }).fill("Thanks");
  // On a phone this Send is where the composer's was, and no hand is back there within half a second.
  await ui.button("Send").hover();
  await hammer(ui.button("Send"), () => ui.text("Is it fixed?").waitFor());
  await ui.button("Yes").press("Enter");
  expect(site.requests.filter((line) => line.startsWith("PATCH"))).toEqual([]);
  expect(await site.comments()).toMatchObject([{ body: "Fix", status: "resolved", replies: [{ body: "Thanks" }] }]);
  expect(await heard(page)).toEqual([]);
});

it("drops an impatient click that comes just as a slow request ends", async () => {
  const { page, site, ui, press } = await open("<h1>Orders</h1>");
  await ui.pick(page.locator("h1"));
  await write(page, ui, "Fix");
  const release = holdBack(site, ({ method }) => method === "POST");
  const point = await middleOf(ui.button("Send"));
  await press(point, 1, Date.now() / 1000 - 3);
  await ui.button("Sending…").waitFor();
  const releasedAt = Date.now() / 1000;
  release();
  await ui.box.waitFor({ state: "detached" });
  await press(point, 1, releasedAt + 0.1);
  expect(await heard(page)).toEqual([]);
});

it("keeps the second click from another origin's frame, at a pick and under Send", async () => {
  const other = await listen(() => new Response(LISTEN, { headers: { "content-type": "text/html" } }));
  const { page, ui, hammer } = await open(`<iframe src="${other}" style="width:98vw;height:96vh"></iframe>`);

  await ui.startPicking();
  await page.evaluate(() => {
    // The half second of a double click lasts, however slow this machine is.
    const later = setTimeout;
    window.setTimeout = (run, ms) => later(run, ms === 500 ? 60_000 : ms);
  });
  await hammer(page.locator("iframe"), () => ui.box.waitFor());
  await write(page, ui, "Fix");
  await hammer(ui.button("Send"), () => ui.box.waitFor({ state: "detached" }));
  expect(await heard(page)).toEqual([]);
});

it("keeps double clicks and typing from the page and its frames while its code loads, and loses none", async () => {
  const { page, site, ui, hammer } = await open(`<iframe src="/inner"></iframe>`, {
    files: { "/inner": html(`<button>Delete</button>${LISTEN}`, "") },
  });
  const release = holdBack(site, ({ url }) => url.includes("/app-"));
  await hammer(ui.button("Add a comment"), () => {});
  await hammer(page.frameLocator("iframe").getByRole("button"), () => {});
  await page.keyboard.type("Too redd");
  await page.keyboard.press("Backspace");
  release();
  await ui.box.waitFor();
  await ui.send(" now");
  expect(await site.comments()).toMatchObject([{ body: "Too red now", anchor: { quote: { exact: "Delete" } } }]);
  expect(await heard(page)).toEqual([]);
});
