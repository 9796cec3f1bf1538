import { constants } from "node:os";
import pLimit from "p-limit";
import type { Browser } from "playwright-core";
import { oneLine } from "../review/describe.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { findBrowser } from "./find-browser.ts";

/** Long enough to span an edit between two views. */
const IDLE_MS = 180_000;
const LAUNCH_TIMEOUT_MS = 20_000;

// One view at a time, because the request guard stands in front of the whole browser.
const inTurn = pLimit(1);
let warm: Browser | undefined;
let idle: NodeJS.Timeout | undefined;

/** By convention, a process that a signal ended exits with this number plus the signal's. */
const SIGNAL_EXIT_BASE = 128;

/** Playwright ends the browser and removes its profile on exit, which a signal would skip. */
const exitOn = (signal: NodeJS.Signals) => process.exit(SIGNAL_EXIT_BASE + constants.signals[signal]);
const SIGNALS = ["SIGTERM", "SIGHUP"] as const;

async function loadPlaywright() {
  try {
    return await import("playwright-core");
  } catch (cause) {
    throw new MapleError("no_playwright", {
      problem: "Viewing a page takes the package playwright-core, which is not installed.",
      fix: "Reinstall Maple. For the Claude Code plugin, run `npm ci` in the plugin's folder.",
      cause,
    });
  }
}

async function launch(named: string | undefined): Promise<Browser> {
  const { chromium } = await loadPlaywright();
  const executablePath = findBrowser(named, chromium.executablePath());
  const start = (chromiumSandbox: boolean) =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      timeout: LAUNCH_TIMEOUT_MS,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  try {
    // Chromium's sandbox does not work for root, and it fails to start in most containers.
    const triesSandbox = process.getuid?.() !== 0;
    const browser = await start(triesSandbox).catch((error) => {
      if (triesSandbox && /sandbox/i.test(messageOf(error))) return start(false);
      throw error;
    });
    for (const signal of SIGNALS) process.off(signal, exitOn).on(signal, exitOn);
    return browser;
  } catch (cause) {
    throw new MapleError("browser_failed", {
      problem: `The browser at ${executablePath} did not start (${oneLine(messageOf(cause), 200)}).`,
      fix: "Check that it runs, or set MAPLE_BROWSER to the path of another Chrome, Chromium or Edge.",
      cause,
    });
  }
}

export async function closeBrowser(): Promise<void> {
  clearTimeout(idle);
  const browser = warm;
  warm = undefined;
  await browser?.close();
}

/** Lends the browser, which starts on first use and closes once it has been idle. */
export function withBrowser<T>(named: string | undefined, use: (browser: Browser) => Promise<T>, idleMs = IDLE_MS) {
  return inTurn(async () => {
    clearTimeout(idle);
    try {
      if (!warm?.isConnected()) warm = await launch(named);
      return await use(warm);
    } finally {
      idle = setTimeout(closeBrowser, idleMs).unref();
    }
  });
}
