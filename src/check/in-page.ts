import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Page } from "playwright-core";
import { pageCaller } from "../replay/in-page.ts";
import { MapleError } from "../review/error.ts";
import type { checkInPage } from "./page/api.ts";

/** Calls a function of `page/api.ts` in the page. */
export const askCheck = pageCaller<typeof checkInPage>("maple.check");

/** axe-core is under the MPL, so it stays a package of its own, and its file is run as it was published. */
async function readAxe(): Promise<string> {
  try {
    return await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  } catch (cause) {
    throw new MapleError("no_axe", {
      problem: "Checking a page takes the package axe-core, which is not installed.",
      fix: "Reinstall Maple. For the Claude Code plugin, run `npm ci` in the plugin's folder.",
      cause,
    });
  }
}

/** Hands axe a module of its own, so that the page's loader, if it has one, does not hear of it. */
export async function loadAxe(page: Page): Promise<void> {
  const asModule = `((module, define) => { ${await readAxe()}\n; return module.exports })({ exports: {} })`;
  await page.evaluate(`void (window[Symbol.for("maple.axe")] = ${asModule})`);
}
