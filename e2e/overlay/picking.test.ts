import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { drag, html, middleOf, startSite, visit } from "./site.ts";

const newPage = useBrowser();
/** With no media store there is no screenshot to wait for. */
const open = async (body, options) =>
  visit(await newPage(), await startSite(body, { keepsPictures: false, ...options }));
const anchors = async (site) => (await site.comments()).map(({ anchor }) => anchor);
const keys = async (site) => (await anchors(site)).map(({ key }) => key);
const SPACED = "<style>body > *, form > * { display: block; margin: 30px; width: 160px }</style>";

it("triggers nothing in the app: a link, a submit button, a select, a drag handle", async () => {
  const { page, site, ui } = await open(`${SPACED}<a data-maple-key="link" href="/away">Link</a>
    <form action="/away"><button data-maple-key="submit">Submit</button>
    <input data-maple-key="tick" type="checkbox"><select data-maple-key="select"><option>One</select></form>
    <p data-maple-key="handle" draggable="true">Handle</p>
    <script>heard = [];
      for (const type of "pointerdown pointerup mousedown mouseup click dragstart focusin submit change".split(" "))
        addEventListener(type, () => heard.push(type), true);</script>`);
  const all = ["link", "submit", "tick", "select", "handle"];
  for (const key of all) await ui.comment(page.locator(`[data-maple-key=${key}]`));
  await ui.startPicking();
  await drag(page, await middleOf(page.locator("[draggable]")), { x: 400, y: 500 });
  await ui.box.waitFor();
  expect(await keys(site)).toEqual(all);
  expect(await page.evaluate("[heard, location.pathname, document.forms[0][1].checked]")).toEqual([[], "/", false]);

  await ui.button("Discard").click();
  await page.getByRole("link").click();
  await page.waitForURL("**/away");
});

it("keeps the second click of a double click from the app, at a pick, in a frame and on Send", async () => {
  // Maple comes to a frame only when picking starts, too late to be first on its window.
  const LISTEN = `<script>for (const type of "pointerdown mousedown pointerup mouseup click dblclick focusin".split(" "))
    (top === window ? window : document).addEventListener(type, () => top.heard.push(type), true);</script>`;
  const { page, site, ui } = await open(
    `${SPACED}<script>heard = []</script><button data-maple-key="own">Delete</button><iframe src="/inner"></iframe>${LISTEN}`,
    { files: { "/inner": html(`<button data-maple-key="framed">Delete</button>${LISTEN}`) } },
  );
  const own = page.locator("[data-maple-key=own]");
  // The events carry their own times, so that a busy machine cannot stretch the gap between them.
  const input = await page.context().newCDPSession(page);
  async function click(point, clickCount, timestamp) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      await input.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount, timestamp });
    }
  }
  async function doubleClick(target, between, gapSeconds = 0.3, count = 2) {
    const point = await middleOf(target);
    const now = Date.now() / 1000;
    await click(point, 1, now);
    await between();
    await click(point, count, now + gapSeconds);
  }

  for (const target of [own, page.frameLocator("iframe").getByRole("button")]) {
    await ui.startPicking();
    await doubleClick(target, () => ui.box.waitFor());
    await page.keyboard.type("Fix");
    await doubleClick(ui.button("Send"), () => ui.box.waitFor({ state: "detached" }));
  }
  expect(await keys(site)).toEqual(["own", "framed"]);
  expect(await page.evaluate("heard")).toEqual([]);

  await ui.startPicking();
  await doubleClick(own, () => ui.box.waitFor(), 0.7, 1);
  expect(await page.evaluate("heard")).toContain("click");
});

it("records a hover rule by its own selector when the shortcut holds the page still", async () => {
  const { page, site, ui } = await open("<style>b:hover { color: red }</style><b>Total</b>");
  await page.getByText("Total").hover();
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await ui.clickOn(page.getByText("Total"));
  await ui.send("Fix");
  expect((await site.comments())[0].context.rules).toEqual([{ selector: "b:hover", sets: "color" }]);
});

it("picks a disabled button, what takes no pointer events, a path and a canvas", async () => {
  const { page, site, ui } = await open(`${SPACED}<button data-maple-key="disabled" disabled>Off</button>
    <p data-maple-key="ghost" style="pointer-events:none">Ghost</p>
    <div><p data-maple-key="important" style="pointer-events:none!important">Ghost</p></div>
    <svg height="60"><path data-maple-key="path" d="M0 0h60v60H0z"/></svg><canvas data-maple-key="canvas"></canvas>
    <div style="position:fixed;inset:0;width:auto;margin:0;pointer-events:none"></div>`);
  const all = ["disabled", "ghost", "important", "path", "canvas"];
  for (const key of all) await ui.comment(page.locator(`[data-maple-key=${key}]`));
  expect(await keys(site)).toEqual(all);
});

it("names the component, and widens and narrows with the arrow keys", async () => {
  const { page, site, ui } = await open(`<section data-maple-name="Card" data-maple-src="src/card.tsx:4:3">
    <h2>Title</h2><button data-maple-name="Buy" data-maple-src="src/buy.tsx:9:5" data-maple-key="buy">Buy now</button></section>`);
  const tag = () => ui.root.locator(".tag").innerText();
  await ui.startPicking();
  await page.getByText("Buy now").hover();
  await expect.poll(tag).toMatch(/Buy\s+buy.tsx:9/);
  await page.keyboard.press("ArrowUp");
  await expect.poll(tag).toMatch(/Card\s+card.tsx:4/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await ui.send("First");

  await ui.pick(page.getByText("Title"));
  await page.keyboard.type("Sec");
  await ui.button("Widen to the parent").click();
  await ui.send("ond");
  expect(await site.comments()).toMatchObject([
    { anchor: { key: "buy", source: "src/buy.tsx:9:5", component: "Buy", quote: { exact: "Buy now" }, selector: /./ } },
    { body: "Second", anchor: { component: "Card" } },
  ]);
});

it("takes text selected before or after picking starts, a region, and the whole page", async () => {
  const { page, site, ui } = await open(`${SPACED}<p>Alpha <u>beta</u> gamma</p><p><s>Delta</s> epsilon</p>
    <div><b data-maple-src="a.tsx:1:1">One</b> <b data-maple-src="a.tsx:2:1">Two</b></div>`);
  await page.locator("u").dblclick();
  await ui.button("Add a comment").click();
  await ui.box.waitFor();
  await ui.send("Before");

  await ui.startPicking();
  await ui.button("Text").click();
  const word = await page.locator("s").boundingBox();
  await drag(page, { x: word.x + 1, y: word.y + 8 }, { x: word.x + word.width - 1, y: word.y + 8 });
  await ui.send("After");

  await ui.startPicking();
  const row = await page.locator("body > div").boundingBox();
  await drag(page, { x: row.x - 10, y: row.y - 10 }, { x: row.x + 90, y: row.y + 30 });
  await ui.send("Region");

  await ui.startPicking();
  await ui.button("Page").click();
  await ui.send("Page");
  await ui.pin(4).waitFor();
  const [before, after, region, whole] = await anchors(site);
  expect([before, after]).toMatchObject([
    { selection: true, quote: { exact: "beta" } },
    { selection: true, quote: { exact: "Delta" } },
  ]);
  expect(region.members.map(({ anchor }) => anchor.source)).toEqual(["a.tsx:1:1", "a.tsx:2:1"]);
  expect(whole).toEqual({});
});

it("picks an element and text in nested shadow roots, and finds them after a reload", async () => {
  const { page, site, ui } =
    await open(`<x-outer><template shadowrootmode="open"><x-inner><template shadowrootmode="open">
    <button style="margin:50px">Deep</button><p>Some <u>chosen</u> words</p></template></x-inner></template></x-outer>`);
  await ui.comment(page.locator("x-inner button"));
  await page.locator("u").dblclick();
  await page.keyboard.press("Alt+c");
  await ui.box.waitFor();
  await ui.send("Words");
  expect(await anchors(site)).toMatchObject([
    { quote: { exact: "Deep" } },
    { selection: true, quote: { exact: "chosen" } },
  ]);
  await page.reload();
  await ui.expectPinOn(1, page.locator("x-inner button"));
  await ui.expectPinOn(2, page.locator("u"));
});

it("picks inside a same-origin frame, another origin's as a whole, and drags a region across both", async () => {
  const other = await listen(
    () => new Response("<a href='/away'>Foreign</a>", { headers: { "content-type": "text/html" } }),
  );
  const { page, site, ui } = await open(
    `<style>iframe { margin: 40px }</style><iframe id="own" src="/inner"></iframe><iframe data-maple-key="foreign" src="${other}"></iframe>`,
    {
      files: {
        "/inner": html(
          `<div style="height:400px"><button style="margin:60px" onclick="this.remove()">Inner</button></div>`,
        ),
      },
    },
  );
  const inner = page.frameLocator("#own").getByText("Inner");
  await ui.comment(inner);
  await ui.comment(page.locator("[data-maple-key=foreign]"));
  for (const [from, to] of [
    [
      { x: 20, y: 20 },
      { x: 600, y: 150 },
    ],
    [
      { x: 100, y: 60 },
      { x: 600, y: 180 },
    ],
  ]) {
    await ui.startPicking();
    await drag(page, from, to);
    await expect
      .poll(() => ui.root.locator(".outline").boundingBox())
      .toMatchObject({ x: expect.closeTo(from.x, 0), width: expect.closeTo(to.x - from.x, 0) });
    await ui.button("Discard").click();
  }
  expect(await anchors(site)).toMatchObject([{ quote: { exact: "Inner" } }, { key: "foreign" }]);

  await page.reload();
  await ui.expectPinOn(1, inner);
  await inner.evaluate(() => scrollTo(0, 30));
  await ui.expectPinOn(1, inner);
  await inner.evaluate(() => scrollTo(0, 300));
  await ui.pin(1).waitFor({ state: "detached" });
  expect(await page.frameLocator("#own").locator("[data-maple-overlay]").count()).toBe(0);

  await page.evaluate("own.contentWindow.scrollTo(0, 0)");
  await page
    .frameLocator("#own")
    .locator("div")
    .click({ position: { x: 5, y: 5 } });
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
});

it("keeps a click that comes while its code is still loading", async () => {
  const { page, site, ui } = await open(`<a href="/away">Link</a>`);
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  site.fault = (request) => (request.url.includes("/app-") ? released : undefined);
  await ui.button("Add a comment").click();
  await page.getByRole("link").click();
  release();
  await ui.box.waitFor();
  await ui.send("Early");
  expect(await anchors(site)).toMatchObject([{ quote: { exact: "Link" } }]);
});

it("hides typing from the app's shortcuts, and leaves AltGr and an IME alone", async () => {
  const { page, site, ui } = await open(`<p>Text</p><input><script>heard = [];
    for (const on of [window, document]) for (const capture of [true, false]) for (const type of ["keydown", "keyup", "keypress", "paste"])
      on.addEventListener(type, (event) => heard.push(event.key), capture);</script>`);
  await ui.pick(page.locator("body > p"));
  await page.keyboard.type("g?/");
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await input.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    modifiers: 2,
    windowsVirtualKeyCode: 229,
  });
  await input.send("Input.insertText", { text: "日本" });
  await page.keyboard.press("Enter");
  await page.keyboard.type("x");
  await page.keyboard.down("Meta");
  await page.keyboard.down("Enter");
  await ui.box.waitFor({ state: "detached" });
  await page.keyboard.up("Enter");
  await page.keyboard.up("Meta");
  expect(await site.comments()).toMatchObject([{ body: "g?/日本\nx" }]);
  expect(await page.evaluate("heard")).toEqual([]);

  await page.locator("body > input").press("Control+Alt+c");
  expect(await page.evaluate("heard")).toContain("c");
  expect(await ui.button("Add a comment").getAttribute("aria-pressed")).toBe("false");
});

it("records a hovered element's own hover styles after a pick that began with the shortcut", async () => {
  const body = "<style>button:hover { color: rgb(0, 0, 255) }</style><h1>Title</h1><button>Save</button>";
  const { page, site, ui } = await visit(await newPage(), await startSite(body));
  await page.hover("h1");
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await ui.clickOn(page.locator("body > button"));
  await ui.send("Bolder");
  expect((await site.comments())[0].context).toMatchObject({ hovered: true, styles: { color: "rgb(0, 0, 255)" } });
  await expect.poll(() => page.locator("body > button").evaluate((button) => button.attributes.length)).toBe(0);
});
