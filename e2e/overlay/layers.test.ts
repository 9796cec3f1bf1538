import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { middleOf, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const open = async (body, options) => visit(await newPage(), await startSite(body, options));
const quotes = async (site) => (await site.comments()).map(({ anchor }) => anchor.quote?.exact);

it.each([
  ["a modal dialog", ""],
  ["a modal dialog with a transform", "transform:scale(.9);overflow:hidden;filter:blur(0);contain:paint"],
])("works inside %s, on top and unclipped", async (_, style) => {
  const { page, site, ui, logged } = await open(`<h1>Behind</h1><button onclick="d.showModal()">Open</button>
    <dialog id="d" style="width:120px;${style}" onclick="this.close()"><p>Inside</p></dialog>`);
  await ui.comment(page.locator("h1"));
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await ui.pin(1).waitFor({ state: "detached" });

  await ui.pick(page.getByText("Inside"));
  await page.keyboard.type("Words");
  // A click is made only if the button is what lies at that point.
  await ui.button("Send").click();
  await ui.expectPinOn(2, page.locator("dialog > p"));
  await ui.pin(2).click();
  await ui.dialog("Comment 2").waitFor();
  await page.keyboard.press("Escape");
  await ui.dialog("Comment 2").waitFor({ state: "detached" });
  expect(await page.evaluate("d.open")).toBe(true);
  expect(await quotes(site)).toEqual(["Behind", "Inside"]);

  await page.evaluate("d.remove()");
  await ui.pin(1).click();
  await ui.dialog("Comment 1").waitFor();
  expect(logged).toEqual([]);
});

it("works inside a popover, which stays open", async () => {
  const { page, site, ui } = await open(
    `<button popovertarget="p">Open</button><div id="p" popover><p>Inside</p></div>`,
  );
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await ui.pick(page.getByText("Inside"));
  await ui.box.click();
  await ui.send("Words");
  await ui.expectPinOn(1, page.locator("#p > p"));
  expect(await quotes(site)).toEqual(["Inside"]);
  expect(await page.evaluate("p.matches(':popover-open')")).toBe(true);
});

it("leaves open a scripted dialog that traps the focus and closes on an outside pointer", async () => {
  const { page, site, ui } =
    await open(`<div id="d" role="dialog" style="pointer-events:auto"><input id="i"><p>Inside</p></div>
    <script>
      document.body.style.pointerEvents = "none";
      i.focus();
      for (const capture of [true, false]) {
        const listen = (type, listener) => document.addEventListener(type, listener, capture);
        listen("focusin", (event) => { if (!d.contains(event.target)) i.focus(); });
        listen("focusout", (event) => { if (!d.contains(event.relatedTarget)) i.focus(); });
        listen("keydown", (event) => { if (event.key === "Escape") d.remove(); });
        for (const type of ["pointerdown", "mousedown", "click"])
          listen(type, (event) => { if (!d.contains(event.target)) d.remove(); });
      }
    </script>`);
  await ui.pick(page.getByText("Inside"));
  await ui.box.click();
  await ui.send("Typed here");
  expect(await site.comments()).toMatchObject([{ body: "Typed here", anchor: { quote: { exact: "Inside" } } }]);
  expect(await page.evaluate("[d.isConnected, i.value, document.activeElement.id]")).toEqual([true, "", "i"]);
});

it("keeps open a menu that closes on blur, until the reviewer goes back to the page", async () => {
  const { page, site, ui } = await open(`<button onclick="m.hidden=false;m.focus()">Open</button>
    <ul id="m" hidden tabindex="-1" onblur="m.hidden=true"><li>Rename</li></ul>`);
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await ui.clickOn(page.locator("#m li"));
  await page.keyboard.type("Words");
  expect(await page.locator("#m").isVisible()).toBe(true);
  await page.mouse.click(100, 600);
  expect(await page.locator("#m").isVisible()).toBe(false);
  await ui.button("Send").click();
  await expect.poll(() => quotes(site)).toEqual(["Rename"]);
});

it.each([
  ["a script", `<b onmouseenter="t.hidden=false" onmouseleave="t.hidden=true">Info</b><i id="t" hidden>Tip</i>`],
  ["CSS", `<style>#t{display:none} b:hover + #t{display:block}</style><b>Info</b><i id="t">Tip</i>`],
])("keeps a tooltip that %s shows on hover, and lets it close afterwards", async (_, body) => {
  const { page, site, ui } = await open(`<style>#t{position:absolute;top:90px;pointer-events:none}</style>${body}`);
  const tip = page.locator("#t");
  await page.locator("body > b").hover();
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await page.mouse.move(300, 300);
  await ui.clickOn(tip);
  await ui.box.click();
  expect(await tip.isVisible()).toBe(true);
  await ui.send("Words");
  expect(await quotes(site)).toEqual(["Tip"]);
  await tip.waitFor({ state: "hidden" });
  expect(await page.locator("[data-maple-hover]").count()).toBe(0);
});

it("looks the same whatever the page's styles", async () => {
  const { page, site, ui } = await open("<p>Text</p>");
  async function look() {
    await ui.startPicking();
    await page.keyboard.press("p");
    await ui.button("Remove the screenshot").click();
    const parts = await ui.root.locator(".dock, .dock *, .card, .card *").evaluateAll((elements) =>
      elements.map((element) => {
        for (const animation of element.getAnimations()) animation.finish();
        const { font, color, direction, letterSpacing, textTransform, visibility, cursor } = getComputedStyle(element);
        const { x, y, width, height } = element.getBoundingClientRect();
        return [font, color, direction, letterSpacing, textTransform, visibility, cursor, x, y, width, height].join();
      }),
    );
    await ui.button("Discard").click();
    return parts;
  }
  const plain = await look();
  site.body = `<style>* { all: unset !important } html { font-size: 62.5% !important; letter-spacing: 4px !important;
    text-transform: uppercase !important } body { display: block !important; transform: scale(.5) !important }
    style, script, head { display: none !important } </style><script>document.dir = "rtl"</script>
    <p style="position:fixed!important;inset:-100vmax!important;z-index:2147483647!important;background:red!important">Text</p>`;
  await page.reload();
  expect(await look()).toEqual(plain);
});

it("lets a drag that began on the page end over the overlay", async () => {
  const { page, ui } = await open(
    `<p>Handle</p><script>document.onpointerup = () => document.title = "Dropped"</script>`,
  );
  await page.locator("p").hover();
  await page.mouse.down();
  const { x, y } = await middleOf(ui.button("Add a comment"));
  await page.mouse.move(x, y);
  await page.mouse.up();
  expect(await page.title()).toBe("Dropped");
});
