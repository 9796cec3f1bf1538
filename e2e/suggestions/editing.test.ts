import { expect, it } from "vitest";
import { expectAccessible, middleOf, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { editorOf, styleOf } from "./editor.ts";

const newPage = useBrowser();
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
const PAGE = `<style>
    :root { --brand: oklch(0.5 0.2 260); --primary: 222 47% 11%; --space-2: .5rem; --space-4: 1rem; --space-6: 1.5rem }
    main { display: flex; gap: 24px; margin: 40px } button { padding: 4px }
  </style><main><button id="pay" onclick="pressed.push(id)">Pay latter</button>
  <button id="back" onclick="pressed.push(id)" data-maple-src="src/back.tsx:3:5">Go back</button></main><script>pressed = []</script>`;

async function begin(body = PAGE, device) {
  const { page, site } = await visit(await newPage(device), await startSite(body));
  const ui = editorOf(page);
  const pay = page.locator("#pay");
  await ui.pick(pay);
  await ui.button("Draw on the screenshot").waitFor();
  await ui.calm();
  return { page, site, ui, pay };
}

async function clickWith(page, key, target) {
  const { x, y } = await middleOf(target);
  await page.keyboard.down(key);
  await page.mouse.click(x, y);
  await page.keyboard.up(key);
}

const offered = (ui) =>
  ui.inspector
    .getByRole("radiogroup", { name: /^Values/ })
    .locator("label")
    .allInnerTexts();

it("works from the keyboard alone, with undo, and axe finds nothing in any state", async () => {
  const { page, site, ui, pay } = await begin();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.mouse.move(5, 500);
  await press("Tab", "Enter");
  await ui.words.waitFor();
  await page.keyboard.type("Pay later");
  await expectAccessible(page, "retyping");
  await press("Enter", "Tab", "Enter");
  await ui.inspector.waitFor();
  await ui.inspector.getByRole("radio", { name: "Colour" }).focus();
  for (const tab of ["Type", "Space", "Shape", "Colour"]) {
    await press("ArrowRight");
    await expectAccessible(page, tab);
  }
  await press("ArrowRight", "ArrowRight", "Tab", "ArrowUp", "Shift+ArrowUp");
  expect(await styleOf(pay, "padding")).toBe("15px");
  await press("Tab", "ArrowRight", "Tab", "Space", "ArrowRight");
  expect(await styleOf(pay, "padding")).toBe("15px 16px");
  await press("Control+z");
  expect(await styleOf(pay, "padding")).toBe("15px 8px");
  await press("Control+z", "Control+z");
  expect([await styleOf(pay, "padding"), await pay.textContent()]).toEqual(["4px", "Pay later"]);
  await press("Control+Shift+z", "Escape");
  await ui.suggestedPicture.waitFor();
  await expectAccessible(page, "the composer with a suggestion");
  await press("Control+Enter");
  await ui.pin(1).click();
  await ui.toggle.check();
  await expectAccessible(page, "a thread with a suggestion");
  const [{ body }] = await site.comments();
  expect(body).toBe("Change “Pay latter” to “Pay later”. On “Pay latter”, change the padding from 4px to 15px.");
});

it("takes any value as designers type it, says why one is refused, and shows the contrast", async () => {
  const { page, site, ui, pay } = await begin();
  await ui.adjust("Colour");
  expect(await offered(ui)).toEqual(expect.arrayContaining(["--brand", "--primary"]));
  await ui.field("Background").fill("white");
  await ui.field("Text").fill("#777");
  await ui.text("Contrast 4.4 : 1, below the 4.5 that it needs").waitFor();
  await ui.field("Text").fill("#767676");
  await ui.text("Contrast 4.5 : 1, easy to read").waitFor();
  await ui.field("Text").fill("url(/x.png)");
  await page.keyboard.press("Enter");
  await ui.text("That is no token of this page, and not a colour").waitFor();
  await expectAccessible(page, "a refused value");
  await ui.field("Text").fill("var(--primary)");
  await ui.choose("Type");
  await ui.field("Line height").fill("1,5");
  await ui.choose("Right");
  await ui.choose("Space");
  await ui.button("More padding").click();
  await ui.button("More padding").click();
  expect(await ui.field("Padding").inputValue()).toBe("--space-4");
  await ui.field("Padding").fill("4 12");
  await ui.choose("Shape");
  await ui.field("Width").fill("10rem");
  expect((await pay.boundingBox()).width).toBe(160);
  await page.keyboard.press("Control+Enter");
  await ui.pin(1).waitFor();
  const [{ suggestions, attachments }] = await site.comments();
  const wanted = Object.entries(suggestions[0].styles).map(([name, { to, token }]) => [name, token ?? to]);
  expect(Object.fromEntries(wanted)).toEqual({
    "background-color": "white",
    color: "--primary",
    "line-height": "1.5",
    "text-align": "right",
    "padding-left": "12px",
    "padding-right": "12px",
    width: "10rem",
  });
  expect(attachments).toHaveLength(2);
});

it.each([
  ["4", ":root { --spacing: .25rem; --color-red-500: #f00 } .x { --tw-shadow: 0 }", "--spacing(4)", "--color-red-500"],
  [
    "3",
    `.p-1 { padding: .25rem } .mt-2 { margin-top: .5rem } .px-4 { padding-left: 1rem; padding-right: 1rem }
    .bg-red-500 { --tw-bg-opacity: 1; background-color: rgb(255 0 0 / var(--tw-bg-opacity, 1)) }`,
    "spacing.4",
    "colors.red-500",
  ],
])("offers the theme of Tailwind %s by name", async (_, css, space, colour) => {
  const { site, ui } = await begin(`<style>${css}</style><button id="pay">Pay</button>`);
  const choose = (name) => ui.inspector.locator("label", { hasText: name }).click();
  await ui.adjust("Colour");
  await choose(colour);
  await ui.choose("Space");
  await ui.choose("Top");
  await choose(space);
  await ui.done();
  await ui.sendAsItIs();
  expect((await site.comments())[0].suggestions[0].styles).toMatchObject({
    color: { to: "#ff0000", token: colour },
    "padding-top": { to: "16px", token: space },
  });
});

it("adds elements by Shift+click and a distance by Alt, presses none of them, and gives each a mark", async () => {
  const { page, site, ui, pay } = await begin(`${PAGE}<p id="far" style="margin:400px 0 0 600px">Far away</p>`);
  const far = page.locator("#far");
  await clickWith(page, "Shift", far);
  await ui.button("Take “Far away” out").waitFor();
  await ui.retype("Near");
  expect([await far.textContent(), await pay.textContent()]).toEqual(["Near", "Pay latter"]);
  await ui.button("“Pay latter”").click();

  // The composer lies over the second button.
  await page.evaluate("back.style.marginLeft = '476px'");
  const { x, y } = await middleOf(page.locator("#back"));
  await page.mouse.move(x, y);
  await page.keyboard.down("Alt");
  await ui.root.locator(".span b", { hasText: "500 px" }).waitFor();
  await expectAccessible(page, "a distance");
  await page.mouse.click(x, y);
  await expect.poll(() => ui.box.inputValue()).toBe("“Go back” is 500 px to the right of “Pay latter”. ");
  await page.keyboard.up("Alt");
  await ui.root.locator(".span b").waitFor({ state: "detached" });
  await ui.send("Halve it.");

  const [{ suggestions }] = await site.comments();
  expect(suggestions).toMatchObject([
    { anchor: { selector: "#far", quote: { exact: "Far away" } }, text: { from: "Far away", to: "Near" } },
    { anchor: { source: "src/back.tsx:3:5" } },
  ]);
  expect(await page.evaluate("[pressed, String(getSelection())]")).toEqual([[], ""]);
  await page.reload();
  const marks = ui.root.getByRole("button", { name: /^Also in comment 1,/ });
  await expect.poll(() => marks.count()).toBe(2);
  await marks.first().click();
  await ui.dialog("Comment 1").getByText("“Go back”", { exact: true }).waitFor();
});

it("notes an element that came after the pick, since a replay will not see it", async () => {
  const { page, site, ui } = await begin(`${PAGE}<div id="low" style="margin:450px 0 0 600px"><p id="early">Early</p>
    <p id="more" onclick="shut.hidden = false">More</p><p id="shut" hidden>Shut</p></div>`);
  await page.evaluate(`low.insertAdjacentHTML("beforeend", "<p id=added>Added</p>")`);
  await ui.box.fill("These too");
  for (const id of ["early", "added"]) await clickWith(page, "Shift", page.locator(`#${id}`));
  await page.locator("#more").click();
  for (const id of ["shut", "more"]) await clickWith(page, "Shift", page.locator(`#${id}`));
  await ui.button("Take “More” out").waitFor();
  await ui.sendAsItIs();
  const [{ suggestions }] = await site.comments();
  expect(suggestions.map(({ cameLater }) => cameLater)).toEqual([undefined, true, true, undefined]);
});

it("works by touch at 390 px, and keeps its element in view", async () => {
  const { page, site, ui, pay } = await begin(PAGE, PHONE);
  await ui.startPicking(() => ui.button("Add element").tap());
  await page.locator("#back").tap({ force: true });
  await ui.button("Write the distance to “Go back”").tap();
  await ui.button("Adjust").tap();
  await ui.button("Hide it").tap();
  await page.locator("#back").waitFor({ state: "hidden" });
  await ui.button("Adjust the element around it").tap();
  await ui.inspector.getByRole("radio", { name: "Space" }).tap();
  await ui.inspector.getByRole("button", { name: "Gap", exact: true }).tap();
  await ui.inspector.getByRole("radio", { name: /^--space-2/ }).tap();
  await expectAccessible(page, "the inspector on a phone");
  const [sheet, button] = [await ui.inspector.boundingBox(), await pay.boundingBox()];
  expect(sheet.y).toBeGreaterThan(button.y + button.height);
  await ui.button("Done").tap();
  await ui.calm();
  await ui.button("Send").tap();
  await ui.pin(1).waitFor();
  expect(await site.comments()).toMatchObject([
    {
      body: "“Go back” is 24 px to the right of “Pay latter”.",
      suggestions: [{ styles: { display: { to: "none" } } }, { styles: { gap: { from: "24px", to: "8px" } } }],
    },
  ]);
  expect(await page.evaluate("pressed")).toEqual([]);
});

it("sends 20 elements that fill a comment, and names the limit at the next", async () => {
  const item = (at) =>
    `<li data-maple-src="src/components/list/item-${at}.tsx:10:5">Item ${at} ${"word ".repeat(9)}</li>`;
  const items = Array.from({ length: 20 }, (_, at) => item(at)).join("");
  const { page, site, ui } = await begin(`<button id="pay">Pay</button><ul style="margin-left:560px">${items}</ul>`);
  for (const target of await page.locator("body > ul > li").all()) await clickWith(page, "Shift", target);
  await ui.text("A comment takes at most 20 elements.").waitFor();
  await ui.box.fill("x".repeat(4_000));
  await ui.sendAsItIs();
  const [{ suggestions }] = await site.comments();
  expect(suggestions.map(({ anchor }) => anchor.source)).toEqual(
    Array.from({ length: 19 }, (_, at) => `src/components/list/item-${at}.tsx:10:5`),
  );
});

it("reaches each row by Tab, takes the one token that matches, and keeps the last good value", async () => {
  const { page, ui, pay } = await begin(`${PAGE}<style>#pay { padding: 6px 16px }</style>`);
  await ui.adjust("Space");
  await ui.button("More padding").click();
  expect(await styleOf(pay, "padding")).toBe("8px 24px");
  await ui.field("Padding").fill("ace-4");
  await page.keyboard.press("Enter");
  expect(await styleOf(pay, "padding")).toBe("16px");
  await ui.field("Padding").selectText();
  await page.keyboard.type("4x");
  await page.keyboard.press("Enter");
  await ui.text("That is no token of this page").waitFor();
  expect(await styleOf(pay, "padding")).toBe("16px");
  for (const _stop of ["sides", "tokens", "margin"]) await page.keyboard.press("Tab");
  await page.keyboard.type("9");
  expect(await styleOf(pay, "margin")).toBe("9px");
});

it("adjusts an element at rest, although the shortcut held it in its hover state", async () => {
  const styles = "<style>#pay { color: #111 } #pay:hover { color: #00f }</style>";
  const { page, site } = await visit(await newPage(), await startSite(PAGE + styles));
  const ui = editorOf(page);
  await ui.startPicking(() => page.keyboard.press("Alt+c"));
  await ui.clickOn(page.locator("#pay"));
  await ui.calm();
  await ui.adjust("Colour");
  await ui.field("Text").fill("red");
  await ui.done();
  await ui.sendAsItIs();
  expect((await site.comments())[0].suggestions).toEqual([{ styles: { color: { from: "#111111", to: "red" } } }]);
});

it("says why a colour does not show on words that have their own", async () => {
  const { page, ui } = await begin(`<p id="pay" style="width:600px"><b style="color:#111">Total</b></p>`);
  await ui.adjust("Colour");
  await ui.field("Text").fill("red");
  const note = ui.inspector.getByText("Its words have their own style");
  await note.waitFor();
  await page.evaluate("pay.firstChild.style.color = ''");
  await note.waitFor({ state: "detached" });
});

it("keeps a bold word bold when every word is retyped", async () => {
  const { ui, pay } = await begin(`<p id="pay" style="width:600px">From only <b>$69</b></p>`);
  await ui.retype("Now just $49");
  expect(await pay.innerHTML()).toBe("Now just <b>$49</b>");
});

it("offers an MUI theme, with its type sizes at this width", async () => {
  const { ui } = await begin(`<style>:root { --spacing: 8px }</style><button id="pay">Pay</button><script>
    const h2 = { fontSize: "2rem", "@media (min-width:600px)": { fontSize: "3rem" }, "@media (min-width:2000px)": { fontSize: "4rem" } };
    pay.__reactFiber$a = { return: { memoizedProps: { value: { palette: {}, typography: { h2 }, spacing: (step) => step * 8 + "px" } } } };
  </script>`);
  await ui.adjust("Type");
  expect((await offered(ui))[0]).toMatch(/^typography.h2\s+48px$/);
  await ui.choose("Space");
  expect((await offered(ui)).filter((name) => !name.startsWith("spacing("))).toEqual([]);
});
