import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { expectAccessible, middleOf, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const PAGE = `<h1>Title</h1><p>Text</p><a href="/away" style="display:block;margin-top:500px">Link</a>`;

it("works from the keyboard alone, and tells a screen reader what happens", async () => {
  const { page, site, ui } = await visit(await newPage(), await startSite(PAGE));
  const heard = (text) => ui.root.locator("[aria-live]").getByText(text).waitFor();
  const focused = () => ui.root.evaluate(({ shadowRoot: { activeElement } }) => activeElement?.ariaLabel ?? "");
  async function tabTo(name, key = "Tab") {
    for (let presses = 0; presses < 12 && !(await focused()).startsWith(name); presses++)
      await page.keyboard.press(key);
    expect(await focused()).toContain(name);
  }
  await expectAccessible(page, "the launcher");
  await tabTo("Add a comment");
  await page.keyboard.press("Enter");
  await heard("Choose what to comment on");
  await page.keyboard.press("Tab");
  await heard("h1, Title");
  await page.keyboard.press("ArrowRight");
  await heard("p, Text");
  await expectAccessible(page, "picking");
  await page.keyboard.press("Enter");
  await ui.button("Draw on the screenshot").waitFor();
  await expectAccessible(page, "the composer");

  await tabTo("Draw on the screenshot");
  await page.keyboard.press("Enter");
  await ui.root.getByRole("application").waitFor();
  await tabTo("The picture");
  for (const key of ["Space", "ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  expect(await ui.button("Undo").isEnabled()).toBe(true);
  await page.keyboard.press("Escape");
  expect(await focused()).toBe("Comment");
  await ui.send("Words");
  await heard("Comment 1 sent");
  expect(await focused()).toBe("Add a comment");

  await tabTo("Comment 1, Open: Words");
  await expectAccessible(page, "a pin's preview");
  await page.keyboard.press("Enter");
  await ui.dialog("Comment 1").waitFor();
  await tabTo("Resolve");
  await page.keyboard.press("Space");
  await ui.button("Not fixed").waitFor();
  await page.keyboard.press("Escape");
  expect(await focused()).toBe("Comment 1, Resolved: Words");
  expect(await site.comments()).toMatchObject([{ status: "resolved", anchor: { quote: { exact: "Text" } } }]);
});

it("takes a screen reader's click, which comes with no pointer", async () => {
  const { page, ui } = await visit(await newPage(), await startSite(PAGE));
  await ui.startPicking();
  await page.getByRole("link").evaluate((link) => link.click());
  await ui.dialog("New feedback").getByText("“Link”").waitFor();
});

it("works by touch at 390 px", async () => {
  const viewport = { width: 390, height: 760 };
  const phone = await newPage({
    viewport,
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
    reducedMotion: "reduce",
  });
  const { page, site, ui, logged } = await visit(phone, await startSite(PAGE));
  const link = page.getByRole("link");
  await ui.startPicking(() => ui.button("Add a comment").tap());
  await expectAccessible(page, "picking on a phone");
  await link.tap();
  await ui.button("Draw on the screenshot").waitFor();
  await page.keyboard.type("Tapped");
  const sheet = await ui.dialog("New feedback").boundingBox();
  expect([sheet.x, sheet.width]).toEqual([0, 390]);
  expect(sheet.y + sheet.height).toBeLessThan((await middleOf(link)).y);
  expect(await ui.root.evaluate(({ shadowRoot }) => shadowRoot.getAnimations().length)).toBe(0);
  await expectAccessible(page, "the composer on a phone");
  await ui.button("Send").tap();
  await ui.pin(1).waitFor();

  await ui.startPicking(() => ui.button("Add a comment").tap());
  await ui.button("Region").tap();
  const screen = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of [
    ["touchStart", { x: 4, y: 10 }],
    ["touchMove", { x: 100, y: 60 }],
    ["touchMove", { x: 380, y: 110 }],
    ["touchEnd"],
  ]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await ui.box.waitFor();
  await ui.send("Dragged");

  await ui.button("Open the review").tap();
  await ui.dialog("Review").getByText("The merge is on hold").waitFor();
  await expectAccessible(page, "the panel on a phone");
  await ui.dialog("Review").getByText("Tapped").tap();
  await ui.button("Resolve").tap();
  await ui.button("Not fixed").waitFor();
  await expectAccessible(page, "a thread on a phone");
  expect(await site.comments()).toMatchObject([{ body: "Tapped", status: "resolved" }, { anchor: { region: {} } }]);
  expect([page.url(), await page.evaluate("document.documentElement.scrollWidth"), logged]).toEqual([
    `${site.url}/`,
    390,
    [],
  ]);
});
