import type { Page } from "playwright-core";
import type { ReplayTarget } from "../replay/address.ts";
import type { Guards } from "../replay/guards.ts";
import { ask } from "../replay/in-page.ts";
import { openPage } from "../replay/open.ts";
import { watchSettling } from "../replay/settle.ts";
import type { Step } from "../review/context.ts";
import { encodeRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import { type ThemeName, WINDOWS, type WindowName } from "./conditions.ts";
import { askCheck } from "./in-page.ts";
import { repeatSteps } from "./steps.ts";
import { awaitedReads, firstUnanswered, type Traffic, watchTraffic } from "./traffic.ts";

/** Where a check goes: an address, and for a comment's page the steps from there. */
export interface Destination {
  url: string;
  target: ReplayTarget;
  steps?: Step[] | undefined;
}

export interface Loading {
  width: WindowName;
  theme: ThemeName;
  recipe: Recipe | undefined;
}

export interface Loaded {
  status: number;
  unanswered: string[];
  /** The address of one of the app's own reads that got no answer in time. */
  lateData: string | undefined;
  /** Where the page was before any step. */
  arrivedAt: string;
  failedStep: string | undefined;
}

export interface CheckTab {
  page: Page;
  traffic(): Traffic;
  load(loading: Loading): Promise<Loaded>;
  /** Has the open page show a theme, by the first way that works for it. That may load it again. */
  showTheme(loading: Loading): Promise<void>;
}

const SETTLE_MS = 8_000;
/** How much longer the page's own data may take, since a dev server may compile its API only now. */
const DATA_MS = 12_000;
/** An answer may lead to a further request. A page that polls always has one more. */
const MAX_ROUNDS_OF_DATA = 3;
/** An app may draw a moment after its last request. */
const LATE_CONTENT_MS = 2_500;

/** One tab for all of a page's conditions, which keeps the browser's caches and the session that the page renews. */
export function openTab(page: Page, { url, target, steps = [] }: Destination, guards: Guards): CheckTab {
  const traffic = watchTraffic(page, target.origin);
  const waitForQuiet = watchSettling(page, () => askCheck(page, "finishMotion", undefined));
  let isOpen = false;
  let settleMs = SETTLE_MS;
  let dataMs = DATA_MS;
  let lateMs = LATE_CONTENT_MS;
  /** Whether the page takes its theme when it loads, and whether its root can be switched. Undefined until tried. */
  let followsAtLoad: boolean | undefined;
  let canBeSwitched: boolean | undefined;

  async function settle(isReal: boolean): Promise<string[]> {
    let unanswered = await waitForQuiet(settleMs);
    // A long poll must not cost every load the same wait.
    if (unanswered.length > 0) settleMs = 1_000;
    const waited = await askCheck(
      page,
      "awaitContent",
      traffic.now().thrown.length > 0 ? Math.min(lateMs, 500) : lateMs,
    );
    // Nor must a spinner that is a part of the page.
    if (waited === "for nothing" && isReal) lateMs = 0;
    const woke = await askCheck(page, "wakeLazyParts", undefined);
    if (waited || woke) unanswered = [...unanswered, ...(await waitForQuiet(settleMs))];
    return unanswered;
  }

  async function awaitData(): Promise<string | undefined> {
    for (let round = 0; round < MAX_ROUNDS_OF_DATA; round++) {
      const reads = awaitedReads(traffic.now());
      if (reads.length === 0) break;
      const late = await firstUnanswered(traffic.now(), reads, dataMs);
      if (late) {
        dataMs = 0;
        return late;
      }
      await waitForQuiet(settleMs);
    }
    return undefined;
  }

  async function load({ width, theme, recipe }: Loading): Promise<Loaded> {
    const address = replayLink(url, recipe);
    if (isOpen) {
      await askCheck(page, "chooseRecipe", recipe && encodeRecipe(recipe));
      if (followsAtLoad) await askCheck(page, "storeTheme", theme);
      // The page that is leaving must not see the new size, nor the new one take its fragment for a jump within it.
      await page.goto("about:blank");
      if (steps.length > 0) await guards.beforeStep(false);
    }
    await Promise.all([page.setViewportSize(WINDOWS[width]), page.emulateMedia({ colorScheme: theme })]);
    traffic.reset();
    guards.left.length = 0;
    const status = await openPage(page, target, address, guards.left).catch(guards.explainUnopened);
    isOpen = true;
    const isMocked = !!recipe?.calls.length;
    const unanswered = await settle(!isMocked);
    const lateData = await awaitData();
    const arrivedAt = page.url();
    const afterEach = async () => void (await waitForQuiet(settleMs));
    const failedStep = await repeatSteps(page, steps, isMocked, { beforeStep: guards.beforeStep, afterEach });
    return { status, unanswered, lateData, arrivedAt, failedStep };
  }

  async function showTheme(loading: Loading): Promise<void> {
    const { theme } = loading;
    const shows = async () => (await askCheck(page, "drawnTheme", undefined)) === theme;
    await page.emulateMedia({ colorScheme: theme });
    await waitForQuiet(settleMs);
    if (await shows()) return;
    const signs = await askCheck(page, "themeSigns", undefined);
    if (followsAtLoad ?? signs.choosesAtLoad) {
      await askCheck(page, "storeTheme", theme);
      await load(loading);
      followsAtLoad ??= await shows();
      if (followsAtLoad) return;
    }
    if (!(canBeSwitched ?? signs.offersThemes)) return;
    const { now } = await ask(page, "matchConditions", { theme });
    canBeSwitched ??= now.theme === theme;
    await waitForQuiet(settleMs);
  }

  return { page, traffic: traffic.now, load, showTheme };
}
