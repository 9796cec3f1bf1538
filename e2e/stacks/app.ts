import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { overlayOf } from "../overlay/site.ts";
import { placeOf } from "../support/example.ts";
import { copyApp, FOLDER } from "./app-copy.js";
import { complaintsOf } from "./complaints.js";

export { bin, latestBin } from "./app-copy.js";

/** A copy of a fixture, until the test ends. */
export function createApp(name) {
  const app = copyApp(name);
  onTestFinished(app.remove);
  return {
    ...app,
    placeOf: (file, text) => placeOf(app.root, `${FOLDER}/${file}`, text),
    comments: () => JSON.parse(readFileSync(join(app.root, ".maple/feature/comments.json"), "utf8")).comments,
  };
}

/** The files under `dir` that mention Maple by name or in their text. */
export function tracesIn(dir, trace = /data-maple|maple-use|__maple|maple\/overlay|api\/maple|maple-overlay/) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.length).toBeGreaterThan(0);
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => trace.test(file.slice(dir.length) + readFileSync(file, "latin1")));
}

/** Opens a page, and gives the list that its errors and warnings go to. */
export async function open(page, url) {
  const complaints = complaintsOf(page);
  await page.goto(url, { timeout: 120_000 });
  return complaints;
}

/** A server that stops gracefully waits for ever for a connection that the browser has opened in advance. */
export const hangUp = (page) => page.context().close();

/** Every fixture's counter. It has counted once this returns, so the app is running. */
export async function workingCounter(page) {
  const button = page.getByRole("button", { name: /^Add \d/ });
  await expect.poll(() => button.click().then(() => button.textContent())).not.toBe("Add 0");
  return button;
}

/** Comments on an element as a reviewer does, and gives the anchor that was stored. */
export async function anchorOfClick(app, page, element) {
  await overlayOf(page).comment(element, "This looks wrong");
  return app.comments().at(-1).anchor;
}
