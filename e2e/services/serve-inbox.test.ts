import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { LINT_ID } from "../../src/review/filters.ts";
import { randomSeed } from "../../src/review/seed.ts";
import { issueOwnerLink } from "../../src/serve/access/owners.ts";
import { ownerLink } from "../../src/serve/links.ts";
import { act } from "../../src/stores/store.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { answerIn, typedIn } from "../serve/inbox-pages.ts";
import { caller, PREVIEW } from "../serve/team-server.ts";
import { useBrowser } from "../support/browser.ts";
import { clusterForFile } from "./postgres-cluster.ts";

const cluster = clusterForFile();
const newPage = useBrowser();
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const ANN = { id: "ann", name: "Ann", provenance: "server" };
const AGENT = { id: "agent", name: "Claude", provenance: "server", agent: true };
const LONG = "W".repeat(60);
const RED = [255, 0, 0];

/** A server on PostgreSQL, and its owner in a browser. */
async function start({ branch = "feature", ...device } = {}) {
  const server = await serveInProcess({ DATABASE_URL: await cluster.createDatabase() });
  const store = server.storage.storeOf(await server.registry.get("project", "shop"));
  const as = async (by, ...actions) =>
    (
      await act(
        store,
        branch,
        by,
        actions.map((action) => ({ seed: randomSeed(), ...action })),
      )
    ).comments;
  const page = await newPage(device);
  await page.goto(ownerLink(server.origin, await issueOwnerLink(server.registry)));
  await page.getByRole("textbox").fill(LONG);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  return {
    ...server,
    page,
    as,
    list: `${server.origin}/inbox/shop?${new URLSearchParams({ branch })}`,
    box: page.getByRole("textbox", { name: "Reply" }),
    button: (name) => page.getByRole("button", { name, exact: true }),
    stored: async (id) => (await store.read(branch)).comments.find((comment) => comment.id === id),
    /** A white page with one red element, as a comment has it. */
    async shot(width, height, box) {
      const shown = await newPage({ viewport: { width, height } });
      const place = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
      await shown.setContent(`<div style="position:fixed;background:red;${place}"></div>`);
      const stored = await store.putPicture(branch, { bytes: await shown.screenshot(), contentType: "image/png" });
      const context = { url: `${PREVIEW}/cart`, viewportWidth: width, viewportHeight: height, box };
      return { context, attachments: [{ ...stored, source: "capture" }] };
    },
  };
}

const posts = (count) => Array.from({ length: count }, () => ({ type: "post", draft: { body: "Too tight" } }));

it("is worked through by keyboard, without script", async () => {
  const { page, list, as, stored } = await start({ javaScriptEnabled: false });
  const ids = (await as(ANN, ...posts(25))).map(({ id }) => id);
  async function pressOn(target) {
    for (let tabs = 0; (await target.and(page.locator(":focus")).count()) === 0; tabs++) {
      expect(tabs).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  const link = (name) => page.getByRole("link", { name });
  await page.goto(`${list}&show=open`);
  await page.getByRole("searchbox").fill("tight");
  await page.keyboard.press("Enter");
  await page.waitForURL(/search=tight/);
  await pressOn(link("Next"));
  await page.waitForURL(/page=2/);
  await pressOn(link(/^#3 /));
  await page.getByRole("textbox", { name: "Reply" }).fill("Two\nlines");
  await pressOn(page.getByRole("button", { name: "Resolve" }));
  await page.getByRole("status").getByText("Resolved.").waitFor();
  expect(await stored(ids[2])).toMatchObject({ status: "resolved", replies: [{ body: "Two\nlines" }] });
  await pressOn(link("Next comment"));
  await page.getByRole("heading", { name: "Comment 2" }).waitFor();
  await pressOn(link("Back to list"));
  await page.waitForURL(`${list}&show=open&search=tight&page=2#${ids[1]}`);
  expect(await page.locator(".number").allInnerTexts()).toEqual(["#5", "#4", "#2", "#1"]);
});

it("keeps a reply through a reload, no network and no database, and saves it once after a lost answer", async () => {
  const { page, list, as, stored, box, button } = await start();
  const [{ id }] = await as(ANN, ...posts(25));
  const bodies = async () => ((await stored(id)).replies ?? []).map(({ body }) => body);
  const failing = async (send) => {
    await Promise.all([
      page.waitForEvent("framenavigated", (frame) => frame.url().startsWith("chrome-error:")),
      send(),
    ]);
    await page.waitForLoadState();
  };
  // The address that an earlier release gave this comment, which is now on the list's second page.
  await page.goto(`${list}#${id}`);
  await box.fill("First");
  await page.reload();
  await expect.poll(() => box.inputValue()).toBe("First");

  await page.context().setOffline(true);
  await failing(() => button("Reply").click());
  await page.context().setOffline(false);
  await page.goto(`${list}&comment=${id}`);
  await expect.poll(() => box.inputValue()).toBe("First");

  await page.route(/comment=/, (route) => route.fetch({ maxRedirects: 0 }).then(() => route.abort()), { times: 1 });
  await failing(() => box.press("Control+Enter"));
  await page.goBack();
  await page.getByRole("listitem").getByText("First").waitFor();
  await expect.poll(() => box.inputValue()).toBe("");
  expect(await bodies()).toEqual(["First"]);

  await box.fill("Second");
  await cluster.crash();
  await button("Reply").click();
  await page.getByRole("alert").waitFor();
  expect(await box.inputValue()).toBe("Second");
  await cluster.start();
  await expect.poll(() => bodies().catch(() => {})).toEqual(["First"]);
  await page.getByRole("button", { name: /^(Try again|Reply)$/ }).dblclick();
  await page.getByRole("status").getByText("Reply sent.").waitFor();
  expect([await bodies(), await box.inputValue()]).toEqual([["First", "Second"], ""]);
});

it("shows the element in a thumbnail and a close-up, and moves nothing while pictures load", async () => {
  const { page, list, as, shot } = await start();
  const desktop = await shot(1280, 800, { x: 900, y: 500, width: 120, height: 40 });
  const phone = await shot(390, 760, { x: 135, y: 600, width: 120, height: 40 });
  const misshapen = { context: desktop.context, attachments: phone.attachments };
  const offered = { attachments: [{ ...phone.attachments[0], source: "offered" }] };
  const drafts = [desktop, phone, misshapen, offered];
  const [{ id }] = await as(ANN, ...drafts.map((draft) => ({ type: "post", draft: { body: "Look", ...draft } })));
  await as(AGENT, { type: "resolve", id, resolution: { sha: "1111111", attachments: desktop.attachments } });
  async function middleOf(picture) {
    const { data, width, height } = PNG.sync.read(await picture.screenshot());
    const at = 4 * (Math.floor(height / 2) * width + Math.floor(width / 2));
    return [...data.subarray(at, at + 3)];
  }

  const layout = () =>
    page
      .locator("main *")
      .evaluateAll((all) =>
        JSON.stringify(all.filter((each) => !each.matches("image")).map((each) => each.getBoundingClientRect())),
      );
  for (const query of ["show=all", "comment=4", "comment=3", "comment=2", "comment=1"]) {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/media/*", (route) => held.then(() => route.continue()));
    await page.goto(`${list}&${query}`, { waitUntil: "domcontentloaded" });
    const before = await layout();
    release();
    await page.waitForLoadState("networkidle");
    expect(await layout(), query).toBe(before);
    await page.unrouteAll();
  }

  const [before, after] = await page.getByRole("img", { name: /^Close up/ }).all();
  expect([await middleOf(before), await middleOf(after)]).toEqual([RED, RED]);
  expect((await before.boundingBox()).y).toBe((await after.boundingBox()).y);
  expect((await page.getByRole("img", { name: "What the reviewer saw" }).boundingBox()).width).toBeGreaterThan(750);
  await page.goto(`${list}&show=all`, { waitUntil: "networkidle" });
  for (const name of [/^#1 /, /^#2 /]) {
    expect(await middleOf(page.getByRole("link", { name }).locator(".thumbnail"))).toEqual(RED);
  }
});

it("holds hostile text at 320 px, in light and dark, and axe finds nothing", async () => {
  const { page, origin, list, as, shot, box, button } = await start({ branch: `<i>\u202E${LONG.repeat(3)}` });
  const hostile = `<img src=x onerror=alert(1)> \u202Eשלום ${LONG.repeat(9)}`;
  const guest = { id: "guest:1", name: `<b>\u202E${LONG}`, provenance: "guest" };
  const picture = await shot(1280, 800, { x: 10, y: 10, width: 120, height: 40 });
  const draft = {
    ...picture,
    body: hostile,
    anchor: { source: `src/${hostile}.tsx:1:1`, quote: { exact: hostile } },
    context: { ...picture.context, url: `${PREVIEW}/${hostile}`, colorScheme: hostile },
  };
  const absurd = {
    ...draft,
    context: { viewportWidth: 100, viewportHeight: 9999, box: { x: 1e308, y: -1, width: 1e308, height: 0 } },
  };
  const [{ id }, done] = await as(guest, { type: "post", draft }, { type: "post", draft: absurd });
  await as({ id: LINT_ID, name: LINT_ID, provenance: "server" }, ...posts(1));
  await as(ANN, ...posts(20));
  await as(AGENT, { type: "reply", id, body: hostile, needsAnswer: true });
  await as(AGENT, {
    type: "resolve",
    id: done.id,
    resolution: { sha: "1111111", note: hostile, attachments: picture.attachments },
  });
  const complaints = [];
  page.on("console", (message) => /status of 4/.test(message.text()) || complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));

  async function expectSound(state) {
    await page.evaluate(AXE);
    const found = await page.evaluate(async () => {
      const { violations } = await axe.run({ rules: { "target-size": { enabled: true } } });
      return {
        violations: violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)),
        sideways: document.documentElement.scrollWidth - innerWidth,
        headerIsOneLine: document.querySelector("header").offsetHeight < 70,
        injected: document.querySelectorAll("b, i, [onerror]").length,
      };
    });
    expect(found, state).toEqual({ violations: [], sideways: 0, headerIsOneLine: true, injected: 0 });
  }

  const lists = ["show=all&page=2", "search=nowhere", `search=${encodeURIComponent(hostile)}&author=guest:1`];
  const queries = [...lists, "comment=1", "comment=2&done=resolve", "comment=3"];
  for (const [width, colorScheme] of [
    [320, "dark"],
    [1280, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    for (const address of [origin, `${origin}/inbox/shop`, ...queries.map((query) => `${list}&${query}`)]) {
      await page.goto(address);
      await expectSound(`${width} ${address}`);
    }
    await box.fill("x".repeat(8_001));
    await button("Reply").click();
    await page.getByRole("alert").waitFor();
    await expectSound(`${width} refused`);
  }
  expect(complaints).toEqual([]);
});

it("counts a guest's replies against the allowance that their comments use", async () => {
  const { origin, guest } = await serveInProcess({ DATABASE_URL: await cluster.createDatabase() });
  const { open, pass } = await guest();
  const call = caller(origin, pass, PREVIEW);
  const { id } = await call.comment("feature", "Too tight");
  const body = "x".repeat(7_000);
  for (const size of [100, 10, 1]) {
    const batch = Array.from({ length: size }, () => ({ branch: "other", body }));
    await expect.poll(async () => (await call("POST", "/comments", batch)).status, { timeout: 60_000 }).toBe(507);
  }
  const words = "y".repeat(8_000);
  const { action, form } = answerIn((await open(`/inbox/shop?branch=feature&comment=${id}`)).text, "Reply", words);
  const { status, text } = await open(action, form);
  expect([status, typedIn(text)]).toEqual([507, words]);
});
