import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "vitest";
import { listed } from "../../src/review/filters.ts";
import { createRoute } from "../../src/route/core.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { act } from "../../src/stores/store.ts";
import { listen } from "../support/listen.ts";
import { tempDir } from "../support/repo.ts";

export const HEAD = "3f9c2ab5d41e7788990011223344556677889900";
export const REVIEWER = { id: "reviewer", name: "Test Reviewer", provenance: "server" };
export const AGENT = { id: "agent", name: "Test Agent", provenance: "server", agent: true };
const SCRIPT = '<script src="/api/maple/overlay.js"></script>';

export const html = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">${head}<title>Page</title><body>${body}`;

/**
 * Serves `body` as a page with the overlay, and the real route over a file store. `files` are other paths, `visit`
 * changes what the route allows, `keepsPictures: false` takes its media store away, and `site.fault` may answer in the route's place.
 */
export async function startSite(
  body,
  { files = {}, headers = {}, visit = {}, keepsPictures = true, route: options = {} } = {},
) {
  const home = tempDir();
  const store = fileStoreAt(home);
  const served = { branch: "feature", commit: HEAD };
  const admitted = { user: REVIEWER, store: { ...store, keepsPictures }, served, requireApproval: false };
  const route = createRoute({ admit: () => ({ ...admitted, ...visit }), ...options });
  let seeds = 0;
  const seed = () => `${++seeds}`.padStart(12, "0");
  const site = {
    body,
    route,
    home,
    store,
    admitted,
    requests: [],
    fault: undefined,
    comments: async () => listed((await store.read("feature")).comments),
    act: async (by, ...actions) =>
      (
        await act(
          store,
          "feature",
          by,
          actions.map((each) => ({ seed: seed(), ...each })),
        )
      ).comments,
    post: async (draft, by = REVIEWER) =>
      (
        await site.act(by, { type: "post", draft: { body: "Too small", context: { url: `${site.url}/` }, ...draft } })
      )[0],
    url: await listen(async (request) => {
      const { pathname } = new URL(request.url);
      site.requests.push(`${request.method} ${pathname}`);
      if (pathname.startsWith("/api/maple/")) return (await site.fault?.(request)) ?? route(request);
      if (pathname === "/favicon.ico") return new Response(null, { status: 204 });
      const type = { js: "text/javascript", css: "text/css" }[pathname.split(".").at(-1)] ?? "text/html";
      const text = files[pathname] ?? (site.body.startsWith("<!doctype") ? site.body : html(site.body));
      return new Response(text, { headers: { "content-type": type, ...headers } });
    }),
  };
  return site;
}

/** The overlay's controls, by the names that a reviewer or a screen reader meets. */
export function overlayOf(page) {
  const root = page.locator("[data-maple-overlay]");
  const button = (name) => root.getByRole("button", { name, exact: true });
  const ui = {
    root,
    button,
    box: root.getByRole("textbox", { name: "Comment" }),
    dialog: (name) => root.getByRole("dialog", { name }),
    text: (text) => root.locator(".card, .notice").getByText(text),
    pin: (number) => root.getByRole("button", { name: new RegExp(`^Comment ${number},`) }),
    async startPicking(how = () => button("Add a comment").click()) {
      await how();
      await root.getByRole("toolbar").waitFor();
    },
    /** With the bare mouse, since Playwright will not click what is disabled or takes no pointer events. */
    async clickOn(target) {
      const { x, y } = await middleOf(target);
      await page.mouse.click(x, y);
      await ui.box.waitFor();
    },
    async pick(target) {
      await ui.startPicking();
      await ui.clickOn(target);
    },
    /** Types into whatever has the focus, which must be the composer. */
    async send(text) {
      await page.keyboard.type(text);
      await page.keyboard.press("Control+Enter");
      await ui.box.waitFor({ state: "detached" });
    },
    async comment(target, text = "Fix") {
      await ui.pick(target);
      await ui.send(text);
    },
    async openPanel() {
      await button("Open the review").click();
      await ui.dialog("Review").waitFor();
      return ui.dialog("Review");
    },
    /** Waits until a pin's tip is on the target. */
    expectPinOn: (number, target) =>
      expect
        .poll(async () => {
          const pin = await ui.pin(number).boundingBox();
          const box = await target.boundingBox();
          // The tip is the pin's bottom left corner, measured here from the target's top left.
          const x = pin.x - box.x;
          const y = pin.y + pin.height - box.y;
          return x >= 0 && x <= box.width && y >= 0 && y <= Math.max(box.height, 30 - box.y);
        })
        .toBe(true),
  };
  return ui;
}

export async function middleOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Opens a page of a site. `logged` gathers all that reaches its console. */
export async function visit(page, site, path = "/") {
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  page.on("pageerror", (error) => logged.push(`${error.stack}`));
  await page.goto(site.url + path);
  return { page, site, logged, ui: overlayOf(page) };
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export async function expectAccessible(page, state) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const violations = await page.evaluate(async () => {
    const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
    const { violations } = await axe.run(document.querySelector("[data-maple-overlay]"), options);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  });
  expect(violations, state).toEqual([]);
}

/** A draft's screenshot shows a moment before the browser has stored it, and a reload in between loses it. */
export async function screenshotIsStored(page) {
  const storedTypes = () =>
    page.evaluate(async () => {
      if (!(await indexedDB.databases()).some(({ name }) => name === "maple")) return [];
      const resultOf = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await resultOf(indexedDB.open("maple"));
      const blobs = await resultOf(database.transaction("pictures").objectStore("pictures").getAll());
      database.close();
      return blobs.map(({ type }) => type);
    });
  await expect.poll(storedTypes).toContainEqual(expect.stringMatching(/^image\//));
}
