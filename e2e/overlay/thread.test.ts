import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { AGENT, expectAccessible, HEAD, REVIEWER, startSite, visit } from "./site.ts";

const newPage = useBrowser();
const PAGE = `<h1 data-maple-key="title" style="margin:60px">Title</h1>`;
const anchor = { key: "title" };
const label = (ui, number) => expect.poll(() => ui.pin(number).getAttribute("aria-label"));

function picture(site, colour) {
  const png = new PNG({ width: 640, height: 400 });
  png.data.fill(Buffer.from([...colour, 255]));
  return site.store.putPicture("feature", { bytes: PNG.sync.write(png), contentType: "image/png" });
}

it("shows the agent's question and resolve in two browsers, live and after a reload", async () => {
  const site = await startSite(PAGE);
  const one = await visit(await newPage(), site);
  const two = await visit(await newPage({ colorScheme: "dark" }), site);
  const before = { ...(await picture(site, [255, 0, 0])), source: "capture" };
  const { id } = await site.post({ anchor, attachments: [before] });
  for (const { ui } of [one, two]) await ui.pin(1).click();

  await site.act(AGENT, { type: "reply", id, body: "How much larger?", needsAnswer: true });
  for (const { ui, page } of [one, two]) {
    await ui.text("How much larger?").waitFor();
    await label(ui, 1).toContain("Question");
    await expectAccessible(page, "a question");
  }
  await one.ui.root.getByRole("textbox", { name: "Reply" }).fill("Twice");
  await one.page.keyboard.press("Control+Enter");
  await two.ui.text("Twice").waitFor();

  const resolution = { sha: HEAD, note: "Doubled it", attachments: [await picture(site, [0, 0, 255])] };
  await site.act(AGENT, { type: "resolve", id, resolution });
  await one.ui.root.locator("[aria-live]").getByText("Comment 1 was resolved").waitFor();
  await two.page.reload();
  await two.ui.pin(1).click();
  for (const { ui, page } of [one, two]) {
    await ui.text("Resolved in 3f9c2ab").waitFor();
    await ui.text("Doubled it").waitFor();
    await expectAccessible(page, "a resolve");
  }

  const { ui, page } = one;
  const slider = ui.root.getByRole("slider", { name: "Before and after" });
  async function middleColour() {
    const { x, y, width } = await slider.boundingBox();
    const shot = await page.screenshot({ clip: { x: x + width / 2, y: y + 40, width: 1, height: 1 } });
    return [...PNG.sync.read(shot).data.subarray(0, 3)];
  }
  await slider.fill("90");
  await expect.poll(middleColour).toEqual([255, 0, 0]);
  await slider.fill("10");
  await expect.poll(middleColour).toEqual([0, 0, 255]);
  await ui.button("Enlarge both").click();
  await expectAccessible(page, "an enlarged picture");
  await page.keyboard.press("Escape");

  await ui.root.getByRole("textbox", { name: "Reply" }).fill("Still small");
  await ui.button("Not fixed").click();
  await label(two.ui, 1).toContain("Not fixed");
  await expectAccessible(two.page, "not fixed");
  expect((await site.comments())[0]).toMatchObject({
    status: "needs_reverify",
    replies: [{}, {}, { body: "Still small" }],
  });
  expect([...one.logged, ...two.logged]).toEqual([]);
});

it("edits, resolves and deletes the reviewer's own comment, and only resolves another's", async () => {
  const site = await startSite(PAGE);
  await site.post({ anchor });
  await site.post({ body: "Theirs" }, { ...REVIEWER, id: "other", provenance: "guest" });
  const { page, ui } = await visit(await newPage(), site);
  await ui.pin(2).click();
  await ui.text("Guest").waitFor();
  await ui.button("More actions").click();
  expect(await ui.root.locator(".menu > div button").allInnerTexts()).toEqual(["Copy link", "Move the pin"]);
  await ui.button("Close the thread").click();

  await ui.pin(1).click();
  await ui.button("More actions").click();
  await expectAccessible(page, "a thread's menu");
  await ui.button("Edit").click();
  await page.keyboard.type(" by far");
  await expectAccessible(page, "editing");
  await ui.button("Save").click();
  await ui.root.getByRole("textbox", { name: "Edit" }).waitFor({ state: "detached" });
  await ui.button("Resolve").click();
  await label(ui, 1).toBe("Comment 1, Resolved: Too small by far");

  await ui.button("More actions").click();
  await ui.button("Delete").click();
  await expectAccessible(page, "deleting");
  await ui.button("Delete").click();
  await ui.text("Comment deleted").waitFor();
  expect(await site.comments()).toMatchObject([{ body: "Theirs" }]);
});

it("says why a reply failed, and keeps it through a reload", async () => {
  const site = await startSite(PAGE);
  await site.post({ anchor });
  const { page, ui } = await visit(await newPage(), site);
  site.fault = ({ method }) =>
    method === "POST" ? Response.json({ reason: "GitHub is down." }, { status: 503 }) : undefined;
  await ui.pin(1).click();
  await ui.root.getByRole("textbox", { name: "Reply" }).fill("Also this");
  await ui.button("Send").click();
  await ui.root.getByRole("alert").getByText("GitHub is down.").waitFor();
  site.fault = undefined;
  await page.reload();
  await ui.pin(1).click();
  await ui.button("Send").click();
  await expect.poll(site.comments).toMatchObject([{ replies: [{ body: "Also this" }] }]);
});

it("shows people's text as they wrote it", async () => {
  const body =
    '<img src=x onerror="document.title=1"> [a](javascript:alert(1)) ```js 🍁\nمرحبا بالعالم\n日本語 https://example.test/a?b=1.';
  const site = await startSite(PAGE);
  const { id } = await site.post({ anchor, body }, { ...REVIEWER, name: "<b>Name</b>" });
  await site.post({ body: "Elsewhere", context: { url: "javascript:document.title=1" } });
  await site.act(AGENT, { type: "reply", id, body }, { type: "resolve", id, resolution: { sha: "<i>", note: body } });
  const { page, ui } = await visit(await newPage(), site);
  await ui.pin(1).click();
  await ui.text("<b>Name</b>").waitFor();
  expect(await ui.root.locator(".words").allTextContents()).toEqual([body, body, body]);
  expect(new Set(await ui.root.locator("a").evaluateAll((links) => links.map(({ href }) => href)))).toEqual(
    new Set(["https://example.test/a?b=1"]),
  );
  await (await ui.openPanel()).getByText("Elsewhere").click();
  await ui.dialog("Comment 2").waitFor();
  expect(new URL(page.url()).origin).toBe(site.url);
  expect([await page.title(), await ui.root.locator("img").count()]).toEqual(["Page", 0]);
});

it("polls where the host cannot stream, and not while the tab is hidden", async () => {
  const site = await startSite(PAGE, { route: { streams: false } });
  const { id } = await site.post({ anchor });
  const blank = await newPage();
  await blank.clock.install();
  const { page, ui } = await visit(blank, site);
  await ui.pin(1).waitFor();
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, hidden);
  await site.act(AGENT, { type: "reply", id, body: "Which?", needsAnswer: true });
  await label(ui, 1).toContain("Question");

  await setHidden(true);
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD } });
  await page.clock.runFor(120_000);
  // A round trip of its own, behind any that the timers started.
  await page.evaluate("fetch('/api/maple/comments').then((response) => response.text())");
  await label(ui, 1).toContain("Question");
  await setHidden(false);
  await label(ui, 1).toContain("Resolved");
});

it("shows each attempt and each change of status in order, and asks after a reply whether it is fixed", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post({
    anchor,
    attachments: [{ ...(await picture(site, [255, 0, 0])), source: "capture" }],
  });
  const first = { sha: "1111111aaaa", note: "First try", attachments: [await picture(site, [0, 0, 255])] };
  await site.act(AGENT, { type: "resolve", id, resolution: first });
  const { page, ui } = await visit(await newPage(), site);
  async function reply(text) {
    await ui.root.getByRole("textbox", { name: "Reply" }).fill(text);
    await ui.button("Send").click();
    await ui.text("Is it fixed?").waitFor();
  }
  await ui.pin(1).click();
  await ui.text("First try").waitFor();
  expect(await ui.text("Is it fixed?").count()).toBe(0);
  await reply("Still red on mobile");
  await expectAccessible(page, "asking whether it is fixed");
  await ui.button("Not fixed").click();
  await label(ui, 1).toContain("Not fixed");

  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD, note: "Second try", uncommitted: true } });
  const messages = () => expect.poll(() => ui.root.locator(".message > .grow").allTextContents());
  await messages().toEqual([
    "Test Reviewerjust nowToo small",
    "Agentjust nowWas resolved in 1111111First tryBeforeAfter",
    "Test Reviewerjust nowStill red on mobile",
    "Test Reviewerjust nowMarked as not fixed",
    "Agentjust nowResolved, not committed yetSecond try",
  ]);

  await reply("Thanks");
  const before = await site.comments();
  await ui.button("Yes").click();
  await ui.text("Is it fixed?").waitFor({ state: "detached" });
  site.admitted.served = { branch: "feature", commit: "2222222bbbb" };
  await page.reload();
  await ui.pin(1).click();
  await messages().toContain("Agentjust nowResolvedSecond try");
  expect(await ui.text("Is it fixed?").count()).toBe(0);
  expect(await site.comments()).toEqual(before);
});

it("keeps a comment's number when an earlier one is deleted, and copies it with its attempts", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post({ body: "First" });
  const second = { id: (await site.post({ anchor, body: "Second" })).id };
  await site.act(AGENT, { ...second, type: "resolve", resolution: { sha: "1111111", note: "Tried this" } });
  await site.act(REVIEWER, { ...second, type: "mark", status: "needs_reverify" });
  await site.act(REVIEWER, { type: "withdraw", id });
  const { page, ui } = await visit(await newPage({ permissions: ["clipboard-read", "clipboard-write"] }), site);
  await label(ui, 2).toContain("Second");
  const panel = await ui.openPanel();
  expect(await panel.locator(".entry .number").allInnerTexts()).toEqual(["2"]);
  await ui.button("Review options").click();
  await ui.button("Copy open comments as Markdown").click();
  await expect
    .poll(() => page.evaluate("navigator.clipboard.readText()"))
    .toMatch(
      /## Comment 2 \(.*The agent resolved it in 1111111:\n\n> Tried this\n\nThe reviewer "Test Reviewer" marked it as not fixed/s,
    );
});

it("shows a question on a resolved comment as one that is open, until it is answered", async () => {
  const site = await startSite(PAGE);
  const { id } = await site.post({ anchor });
  await site.act(AGENT, { type: "resolve", id, resolution: { sha: HEAD } });
  await site.act(AGENT, { type: "reply", id, body: "The footer too?", needsAnswer: true });
  const { ui } = await visit(await newPage(), site);
  await label(ui, 1).toContain("Question");
  await ui.openPanel();
  await ui.button("Open 1").click();
  await ui.root.locator(".rows").getByText("Question").waitFor();
  await site.act(REVIEWER, { type: "reply", id, body: "No" });
  await ui.button("Open 0").waitFor();
  await label(ui, 1).toContain("Resolved");
});
