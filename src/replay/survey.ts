import type { Browser, Frame, Page } from "playwright-core";
import { replayScript } from "#replay-script";
import type { BrowserState } from "../review/browser-state.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError, messageOf } from "../review/error.ts";
import type { NamedRead } from "../review/named-read.ts";
import type { ReplayTarget } from "./address.ts";
import { type Guards, startGuards } from "./guards.ts";
import { ask } from "./in-page.ts";
import { openPage } from "./open.ts";
import type { PagePart } from "./page/sources.ts";
import { gatherErrors } from "./page-errors.ts";
import { holdRenewals } from "./renewals.ts";
import { watchSettling } from "./settle.ts";
import { fillSessionStorage } from "./stage.ts";
import { storageStateAt } from "./state.ts";
import { storyToCheck } from "./story-to-check.ts";

export interface SurveyPlan {
  url: string;
  target: ReplayTarget;
  headers: Record<string, string>;
  reads: NamedRead[];
  state: BrowserState;
  /** Set where a person's open tab has the same session. */
  holdsRenewals: boolean;
}

/** Something that the page's content security policy refused. */
interface Violation {
  url: string;
  directive: string;
}

/** What a page is like once it has loaded, with nothing clicked. */
export interface Survey {
  url: string;
  /** Set if the address shows the app in a frame, as Storybook does. The rest is then about that frame's page. */
  isFramed: boolean;
  status: number;
  /** The markup as it is now, and as it was served, since an app may add or remove a script. */
  markups: string[];
  hasOverlay: boolean;
  showsSignIn: boolean;
  /** The first address at another origin that the page tried to go to. */
  leftFor: string | undefined;
  parts: PagePart[];
  requested: string[];
  /** The scripts that were answered with an error, or with something else. */
  failedScripts: string[];
  violations: Violation[];
  errors: string[];
  blocked: string[];
}

const OVERLAY = "maple-overlay";
/** A dev server may compile the page's modules only now. */
const LOAD_SETTLE_MS = 20_000;
const OVERLAY_SETTLE_MS = 3_000;
/** An app may draw, or add the overlay, a moment after its last request. */
const LATE_MS = 2_000;
const POLL_MS = 100;
const DEADLINE_MS = 90_000;

/** Runs in the page, after the replay's script, which tells the overlay to stay away. */
function letOverlayIn() {
  Reflect.deleteProperty(window, Symbol.for("maple.overlay"));
  const violations: Violation[] = [];
  Reflect.set(window, Symbol.for("maple.violations"), violations);
  addEventListener("securitypolicyviolation", ({ disposition, blockedURI, effectiveDirective }) => {
    if (disposition === "enforce") violations.push({ url: blockedURI, directive: effectiveDirective });
  });
}

/** Runs in the page. The overlay loads the rest of its code when the pointer comes over its button. */
async function loadWholeOverlay({ name, timeoutMs }: { name: string; timeoutMs: number }) {
  const elements = [...(document.querySelector(name)?.shadowRoot?.querySelectorAll<HTMLElement>("*") ?? [])];
  const loading = elements.map((element) => element.onpointerenter?.(new PointerEvent("pointerenter")));
  await Promise.race([Promise.all(loading), new Promise((resolve) => setTimeout(resolve, timeoutMs))]);
}

function watchTraffic(page: Page) {
  const traffic = { requested: [] as string[], failedScripts: [] as string[], served: Promise.resolve("") };
  page.on("request", (request) => traffic.requested.push(request.url()));
  page.on("response", (response) => {
    const request = response.request();
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) {
      traffic.served = response.text().catch(() => "");
    }
    const isFailure = response.status() >= 400 || response.headers()["content-type"]?.includes("html");
    if (request.resourceType() === "script" && isFailure) traffic.failedScripts.push(response.url());
  });
  return traffic;
}

const hasOverlay = async (frame: Frame) => (await frame.locator(OVERLAY).count()) > 0;

async function frameWithOverlay(page: Page, origin: string): Promise<Frame | undefined> {
  for (const frame of page.frames().filter((each) => each.url().startsWith(`${origin}/`))) {
    if (await hasOverlay(frame).catch(() => false)) return frame;
  }
  return undefined;
}

async function look(page: Page, { url, target }: SurveyPlan, guards: Guards): Promise<Survey> {
  const errors = gatherErrors(page);
  const settle = watchSettling(page);
  const traffic = watchTraffic(page);

  async function load(address: string) {
    const status = await openPage(page, target, address, guards.left).catch(guards.explainUnopened);
    await settle(LOAD_SETTLE_MS);
    const isDrawn = async () => (await ask(page, "pageParts", undefined)).length > 0;
    for (let waitedMs = 0; waitedMs < LATE_MS; waitedMs += POLL_MS) {
      if ((await frameWithOverlay(page, target.origin)) && (await isDrawn())) break;
      await page.waitForTimeout(POLL_MS);
    }
    return status;
  }

  let status = await load(url);
  const frame = await frameWithOverlay(page, target.origin);
  const framed = (await storyToCheck(page, url)) ?? (frame === page.mainFrame() ? undefined : frame?.url());
  if (framed) status = await load(framed);

  await page.evaluate(loadWholeOverlay, { name: OVERLAY, timeoutMs: OVERLAY_SETTLE_MS });
  await settle(OVERLAY_SETTLE_MS);
  return {
    url: page.url(),
    isFramed: framed !== undefined,
    status,
    // A page that streams for ever has no whole text.
    markups: [await page.content(), await Promise.race([traffic.served, page.waitForTimeout(POLL_MS).then(() => "")])],
    hasOverlay: await hasOverlay(page.mainFrame()),
    showsSignIn: (await ask(page, "signInSigns", undefined)).isWall,
    leftFor: guards.left[0],
    parts: await ask(page, "pageParts", undefined),
    requested: traffic.requested,
    failedScripts: traffic.failedScripts,
    violations: await page.evaluate(() => Reflect.get(window, Symbol.for("maple.violations"))),
    errors: await ask(page, "scrubLogged", [...errors]),
    blocked: [...guards.blocked],
  };
}

function unreadable(why: string, cause?: unknown): MapleError {
  const fix = "Open it by hand to see what holds it up, then check it again.";
  return new MapleError("page_unstable", { problem: `The page could not be read (${why}).`, fix, cause });
}

/** Opens a page behind a replay's guards, so that it can change no data, and says what is on it. */
export async function surveyPage(browser: Browser, plan: SurveyPlan): Promise<Survey> {
  const { target, headers, reads, state } = plan;
  const { origin } = target;
  const browsing = await browser.newContext({ storageState: storageStateAt(origin, state), acceptDownloads: false });
  const guards = await startGuards(browser, { origin, headers, reads });
  try {
    await guards.watch(browsing);
    await browsing.addInitScript(replayScript);
    await browsing.addInitScript(letOverlayIn);
    if (state.sessionStorage.length > 0) {
      await browsing.addInitScript(fillSessionStorage, { origin, items: state.sessionStorage });
    }
    const page = await browsing.newPage();
    if (plan.holdsRenewals) await holdRenewals(page, () => {});
    const late = new Promise<never>((_, reject) => {
      setTimeout(() => reject(unreadable(`not ready within ${DEADLINE_MS / 1000} s`)), DEADLINE_MS).unref();
    });
    return await Promise.race([look(page, plan, guards), late]);
  } catch (error) {
    throw error instanceof MapleError ? error : unreadable(oneLine(messageOf(error), 200), error);
  } finally {
    await browsing.close();
    await guards.end();
  }
}
