import { expect, it } from "vitest";
import { drag, expectAccessible, middleOf, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { holdBack } from "./hold-back.ts";

const newPage = useBrowser();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const open = async (body, device) => visit(await newPage(device), await startSite(body, { keepsPictures: false }));
const anchors = async (site) => (await site.comments()).map(({ anchor }) => anchor);
const quotes = async (site) => (await anchors(site)).map(({ quote, selection }) => selection && quote.exact);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function expectOutlineOn(ui, target) {
  const near = Object.entries(await target.boundingBox()).map(([name, px]) => [name, expect.closeTo(px, -0.5)]);
  await expect.poll(() => ui.root.locator(".outline").boundingBox()).toEqual(Object.fromEntries(near));
}

it.each(["this is wrong", "Please fix", "replace it"])(
  "takes “%s”, typed straight after Alt+C in a field, as its comment",
  async (body) => {
    const { page, site, ui } = await open(`<h2>New order</h2><input id="name" value="Oak">`);
    await page.locator("#name").press("End");
    const release = holdBack(site, ({ url }) => url.includes("/marking-"));
    await page.keyboard.press("Alt+c");
    await page.keyboard.type(body);
    release();
    await expect.poll(() => ui.box.inputValue()).toBe(body);
    await ui.send("");
    expect(await site.comments()).toMatchObject([{ body, anchor: { selector: "#name" } }]);
    expect(await page.locator("#name").inputValue()).toBe("Oak");
  },
);

it("starts with Alt+C in a dialog's field, and types nothing into it", async () => {
  const { page, site, ui } = await open(`<dialog><h2>New order</h2><input value="Oak"></dialog>
    <script>document.querySelector("dialog").showModal()</script>`);
  const field = page.locator("dialog > input");
  const input = await page.context().newCDPSession(page);
  async function optionC(key) {
    await input.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyC", key, text: key, modifiers: 1 });
    await input.send("Input.dispatchKeyEvent", { type: "keyUp", code: "KeyC", key, modifiers: 1 });
  }
  await field.evaluate((element) => element.addEventListener("keydown", ({ key }) => (element.title += key)));
  await optionC("ć");
  expect(await field.getAttribute("title")).toBe("ć");
  await field.fill("Oak");

  await ui.startPicking(() => optionC("ç"));
  await press(page, "-", "Backspace", "Control+Backspace");
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Process", windowsVirtualKeyCode: 229 });
  await input.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await ui.clickOn(page.locator("h2"));
  await ui.send("Bolder");
  await ui.startPicking(() => optionC("ç"));
  await press(page, "Escape");
  expect(await site.comments()).toMatchObject([{ body: "Bolder", anchor: { quote: { exact: "New order" } } }]);
  expect(await field.evaluate((at) => [at.value, at.matches(":modal :focus")])).toEqual(["Oak", true]);
});

it("marks words and a region with keys alone, also when they come before the code for it", async () => {
  const { page, site, ui } = await open(`<h1>Orders</h1><p>Ships in <a href="/away">two weeks</a> or so</p>
    <div style="margin:40px"><b data-maple-src="a.tsx:1:1">One</b> <b data-maple-src="a.tsx:2:1">Two</b></div>`);
  const said = (text) => ui.root.locator("[aria-live]").getByText(text).waitFor();
  const release = holdBack(site, ({ url }) => url.includes("/marking-"));
  await press(page, "Alt+c", "t", "Tab", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  await page.keyboard.type("Too");
  release();
  await ui.box.waitFor();
  await ui.send(" long");

  await ui.startPicking(() => press(page, "Alt+c"));
  await press(page, "t");
  await said(/^Text\. .* Orders/);
  await press(page, "ArrowRight", "Shift+ArrowDown");
  await said("Ships in two weeks or so");
  await press(page, "r");
  await said(/^Region\. /);
  await ui.root.getByText("Shift resize").waitFor();
  await expectAccessible(page, "marking a region");
  await press(page, "Tab", "Tab", "ArrowLeft", ...Array(4).fill("Shift+ArrowRight"), "Enter");
  await ui.send("Closer");
  const [words, region] = await site.comments();
  expect(words).toMatchObject({ body: "Too long", anchor: { selection: true, quote: { exact: "in two weeks" } } });
  expect(region.anchor.members.map(({ anchor }) => anchor.source)).toEqual(["a.tsx:1:1", "a.tsx:2:1"]);
});

it("picks the words of a link, a menu item and a field, and never of a private one", async () => {
  const { page, site, ui } = await open(`<style>body > * { display: block; margin: 30px; font: 20px monospace }</style>
    <a href="/away">Read <i>the full</i> story</a>
    <button role="menuitem" draggable="true" style="user-select:none" onblur="this.remove()"><i>Export</i> all</button>
    <input id="note" value="Leave at the door"><input id="secret" type="password" value="hunter two">`);
  async function startText() {
    await ui.startPicking();
    await ui.button("Text").click();
  }
  await page.getByRole("menuitem").focus();
  await startText();
  await ui.clickOn(page.locator("button > i"));
  await ui.send("Item");

  await startText();
  const { x, y, width } = await page.locator("a > i").boundingBox();
  await drag(page, { x: x + width - 2, y: y + 9 }, { x: x + 2, y: y + 9 });
  await ui.box.waitFor();
  await ui.send("Link");

  await startText();
  const secret = await page.locator("#secret").boundingBox();
  await page.mouse.click(secret.x + 20, secret.y + 12);
  await ui.text("These words are private").waitFor();
  const note = await page.locator("#note").boundingBox();
  await drag(page, { x: note.x + 125, y: note.y + 12 }, { x: note.x + 185, y: note.y + 12 });
  await ui.box.waitFor();
  await ui.send("Field");
  await ui.expectPinOn(3, page.locator("#note"));

  const select = (id) => page.locator(id).evaluate((field) => field.focus() ?? field.setSelectionRange(0, 5));
  await select("#note");
  await press(page, "Alt+c");
  await ui.box.waitFor();
  await ui.send("Selected");
  await select("#secret");
  await ui.startPicking(() => press(page, "Alt+c"));
  await press(page, "Enter");
  await ui.send("Private");
  expect(await quotes(site)).toEqual(["Export", "the full", "the door", "Leave", undefined]);
  expect(JSON.stringify(await site.comments())).not.toContain("hunte");
});

it("highlights what is seen: through layers and stretched links, in inert content, and under zoom", async () => {
  const { page, ui } = await open(`<style>
      html { zoom: .8 } div { position: relative; width: 300px; margin: 12px 200px; padding: 8px }
      .over, .stretched::after { content: ""; position: absolute; inset: 0; width: 100%; height: 100% }
      .ghost { pointer-events: none }</style>
    <div><button class="meant">Pay</button><canvas class="over ghost"></canvas></div>
    <div><p class="meant">Drawn on</p><svg class="over ghost"><rect width="300" height="99" opacity=".1"/></svg></div>
    <div><p class="meant">Tinted</p><span class="over ghost" style="background:#f002"></span></div>
    <div><a class="stretched meant" href="/oak">Oak</a><p class="meant">Ships soon</p></div>
    <div><a href="/elm"><span class="over"></span>Elm</a><p class="meant">Sold out</p></div>
    <div><p>Hint</p><b class="over ghost meant" style="background:#eee">A tooltip</b></div>
    <div><canvas class="ghost meant" height="40"></canvas></div>
    <main><div inert><button class="meant">Locked</button></div>
      <div inert style="height:0;padding:0;overflow:hidden"><p style="height:99px">Folded</p></div>
      <div class="meant" style="height:40px"></div></main>
    <canvas class="over ghost" style="position:fixed"></canvas>`);
  await ui.startPicking();
  for (const target of await page.locator(".meant").all()) {
    const { x, y } = await middleOf(target);
    await page.mouse.move(x, y);
    await expectOutlineOn(ui, target);
  }
  await ui.clickOn(page.getByText("Locked"));
  await ui.send("Unlock");
  await ui.expectPinOn(1, page.getByText("Locked"));
});

it("gets its bar and the dock out of the way on a phone, and takes words by taps", async () => {
  const { page, site, ui } = await open(
    `<a href="/away"><i>Read</i> the <i>full</i> story</a><div style="height:2000px"></div>
    <footer style="padding:0 30px 24px;text-align:right"><b>Legal</b></footer>`,
    PHONE,
  );
  async function tapAndSend(target) {
    await target.tap();
    await ui.box.waitFor();
    await ui.send("Fix");
  }
  const startPicking = () => ui.startPicking(() => ui.button("Add a comment").press("Enter"));
  await startPicking();
  await ui.button("Text").tap();
  for (const word of await page.locator("a > i").all()) await word.tap();
  await tapAndSend(ui.button("Use the selection"));

  await startPicking();
  await tapAndSend(page.getByText("Legal"));

  await page.evaluate(() => {
    scrollTo(0, 0);
    const style = "position:fixed;right:16px;bottom:16px;padding:16px 60px;background:#eee";
    document.body.insertAdjacentHTML("beforeend", `<output style="${style}">Saved</output>`);
  });
  await startPicking();
  await tapAndSend(page.getByText("Saved"));

  await startPicking();
  await ui.button("Move out of the way").tap();
  await tapAndSend(page.getByText("Read"));
  expect((await anchors(site)).map(({ quote }) => quote.exact)).toEqual(["Read the full", "Legal", "Saved", "Read"]);
});
