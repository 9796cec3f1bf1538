import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { expectAccessible, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const open = async (body) => visit(await newPage(), await startSite(body, { keepsPictures: false }));
const gone = (locator) => locator.waitFor({ state: "detached" });

it("follows its element past a banner, a resize and a scroll, and hides under a sticky header", async () => {
  const { page, ui } = await open(`<header style="position:sticky;top:0;height:120px;background:#ccc">Header</header>
    <main style="height:3000px;text-align:center"><button style="margin-top:200px">Target</button></main>`);
  const target = page.locator("main button");
  await ui.comment(target);
  for (const move of [
    () =>
      page.evaluate(
        `document.querySelector("main").insertAdjacentHTML("afterbegin", "<p style='height:90px'>Banner</p>")`,
      ),
    () => page.setViewportSize({ width: 800, height: 700 }),
    () => page.evaluate("scrollTo(0, 150)"),
  ]) {
    await move();
    await ui.expectPinOn(1, target);
  }
  await target.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 50));
  await gone(ui.pin(1));
  await page.evaluate("scrollTo(0, 0)");
  await ui.expectPinOn(1, target);
});

it("hides when a panel clips its element, and never moves to a recycled row", async () => {
  const { page, ui } = await open(`<div id="list" style="margin:200px;height:150px;width:200px;overflow:auto">
    <div style="height:4000px;position:relative">${'<p style="position:absolute;margin:0;height:40px"></p>'.repeat(8)}</div></div>
    <script>(list.onscroll = () => list.querySelectorAll("p").forEach((row, at) => {
      const index = Math.max(0, Math.floor(list.scrollTop / 40) - 2) + at;
      row.textContent = "Order " + (1000 + index * 37); row.style.top = index * 40 + "px";
    }))()</script>`);
  const row = page.locator("#list").getByText("Order 1074");
  await ui.comment(row);
  for (const [top, shows] of [
    [30, true],
    [130, false],
    [0, true],
    [2000, false],
    [20, true],
  ]) {
    await page.evaluate(`list.scrollTop = ${top}`);
    if (shows) await ui.expectPinOn(1, row);
    else await gone(ui.pin(1));
  }
});

it("shows one overlay with this page's pins through navigation, a swapped body and a second script", async () => {
  const { page, site, ui, logged } = await open(`<h1 style="margin:80px">Title</h1>`);
  const title = page.locator("h1");
  await ui.comment(title);
  await page.evaluate(`history.pushState(null, "", "/other")`);
  await gone(ui.pin(1));
  await ui.comment(title);
  await page.evaluate(`location.hash = "#/deep"`);
  await gone(ui.pin(2));
  await page.evaluate(`location.hash = "#section"`);
  await ui.expectPinOn(2, title);
  await page.evaluate("history.go(-3)");
  await ui.expectPinOn(1, title);

  await page.evaluate(() => {
    document.body = Object.assign(document.createElement("body"), { innerHTML: '<h1 style="margin:200px">Title</h1>' });
  });
  await ui.expectPinOn(1, title);
  await page.evaluate("document.documentElement.replaceChildren(document.head, document.body)");
  await page.addScriptTag({ url: `${site.url}/api/maple/overlay.js` });
  await ui.expectPinOn(1, title);
  expect(await ui.root.count()).toBe(1);
  expect(await ui.root.locator(".pin").count()).toBe(1);
  expect(logged).toEqual([]);
});

it("gathers crowded pins, and lists them", async () => {
  const { page, site, ui } = await open(`<h1 id="t" style="margin:80px">Title</h1>`);
  for (const body of ["One", "Two", "Three"])
    await site.post({ body, anchor: { selector: "#t", quote: { exact: "Title" } } });
  await ui.button("3 comments here").click();
  await ui.dialog("3 comments here").waitFor();
  await expectAccessible(page, "a cluster");
  await ui.dialog("3 comments here").getByText("Two").click();
  await ui.dialog("Comment 2").getByText("Two").waitFor();
});

it("shows a doubtful match as doubtful until the reviewer confirms it", async () => {
  const { page, site, ui } = await open(`<h1 id="t" style="margin:80px">Title</h1>`);
  await site.post({ anchor: { selector: "#t" } });
  await expect.poll(() => ui.pin(1).getAttribute("aria-label")).toContain("place uncertain");
  await ui.pin(1).click();
  await ui.text("best guess").waitFor();
  await expectAccessible(page, "a doubtful match");
  await ui.button("It is right").click();
  await expect.poll(() => ui.pin(1).getAttribute("aria-label")).not.toContain("place uncertain");
  expect((await site.comments())[0].anchor.quote.exact).toBe("Title");
});

it("lets the reviewer confirm that an element is gone, or pin the comment again", async () => {
  const { page, site, ui } = await open(`<h1 style="margin:80px">Title</h1><button>Remove me</button>`);
  const stored = async () => (await site.comments())[0];
  await ui.comment(page.getByText("Remove me"));
  await page.locator("body > button").evaluate((element) => element.remove());
  await (await ui.openPanel()).getByText("Not on the page now").click();
  await ui.button("It is gone").waitFor();
  expect((await stored()).status).toBe("open");
  await ui.button("It is gone").click();
  await ui.dialog("Comment 1").getByText("Element gone").waitFor();
  await expectAccessible(page, "an element that is gone");
  expect((await stored()).status).toBe("orphaned");

  await ui.button("Pin again").click();
  await page.locator("h1").click();
  await ui.button("Move it here").click();
  await ui.dialog("Comment 1").waitFor();
  await ui.expectPinOn(1, page.locator("h1"));
  expect(await stored()).toMatchObject({ status: "open", anchor: { quote: { exact: "Title" } } });
});

it("asks for no frame and does no layout on an idle page, though it goes on polling", async () => {
  const site = await startSite(`<h1 id="t">Title</h1>`, { route: { streams: false } });
  await site.post({ anchor: { selector: "#t", quote: { exact: "Title" } } });
  const { page, ui } = await visit(await newPage(), site);
  await ui.pin(1).waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const work = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.filter(({ name }) =>
      ["LayoutCount", "RecalcStyleCount"].includes(name),
    );
  const poll = () => page.waitForResponse("**/comments");
  await poll();
  await page.evaluate("frames = 0; requestAnimationFrame = () => ++frames; 0");
  const before = await work();
  await poll();
  expect(await work()).toEqual(before);
  expect(await page.evaluate("frames")).toBe(0);
});
