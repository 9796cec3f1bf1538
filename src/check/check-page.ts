import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { checkScript } from "#check-script";
import { startGuards } from "../replay/guards.ts";
import { holdRenewals } from "../replay/renewals.ts";
import { fillSessionStorage, stateOf } from "../replay/stage.ts";
import { secretsOf, storageStateAt } from "../replay/state.ts";
import { withoutSecrets } from "../replay/without-secrets.ts";
import type { BrowserState } from "../review/browser-state.ts";
import { oneLine } from "../review/describe.ts";
import { isMapleError, MapleError, messageOf } from "../review/error.ts";
import type { NamedRead } from "../review/named-read.ts";
import { ALL_CONDITIONS } from "./conditions.ts";
import type { CheckFinding } from "./finding.ts";
import { pageLabel } from "./page-pattern.ts";
import { type RecordOptions, recordFindings } from "./record.ts";
import { openTab } from "./tab.ts";
import { type VisitNotes, type VisitPlan, visitConditions } from "./visit.ts";

export interface PagePlan extends VisitPlan, RecordOptions {
  headers: Record<string, string>;
  reads: NamedRead[];
  state: BrowserState;
  /** Set where a person's open tab has the same session. */
  holdsRenewals: boolean;
  /** When to stop, as `Date.now()` gives it. What was found until then is kept. */
  untilMs: number;
  signal: AbortSignal;
}

export interface PageCheck extends VisitNotes {
  url: string;
  findings: CheckFinding[];
  /** Those of all the elements that any look saw. */
  landmarks: Set<string>;
  blocked: string[];
  /** Why the page was not checked, or not to the end. */
  error?: MapleError | undefined;
  heldRenewal: boolean;
  /** The browser's cookies and storage at the end, with any token that the page has renewed. */
  finalState?: BrowserState | undefined;
}

/** A page whose script never yields must not keep its browser open. */
const READ_TIMEOUT_MS = 2_000;

function outOfTime(url: string): MapleError {
  return new MapleError("check_timeout", {
    kind: "unavailable",
    problem: `The page at ${pageLabel(url)} was not checked to the end: it is too slow, or its script never yields.`,
    fix: "A dev server may still be compiling it, so try again. If that fails too, open it by hand to see what holds it up.",
  });
}

function asMapleError(error: unknown, url: string): MapleError {
  if (isMapleError(error)) return error;
  const problem = `The page at ${pageLabel(url)} could not be read (${oneLine(messageOf(error), 200)}).`;
  return new MapleError("page_unstable", { problem, fix: "Open it by hand, and fix that first.", cause: error });
}

/** Checks one page in every condition, behind a replay's guards. What goes wrong with the page is in the answer. */
export async function checkPage(browser: Browser, plan: PagePlan): Promise<PageCheck> {
  const { url, target, headers, reads, state, signal } = plan;
  const { origin } = target;
  const notes: VisitNotes = { unseen: ALL_CONDITIONS, links: [], hasRows: {}, hints: [] };
  const storageState = storageStateAt(origin, state);
  const browsing = await browser.newContext({ storageState, acceptDownloads: false, reducedMotion: "reduce" });
  const guards = await startGuards(browser, { origin, headers, reads });
  const over = new AbortController();
  try {
    await guards.watch(browsing);
    await browsing.addInitScript(checkScript);
    if (state.sessionStorage.length > 0)
      await browsing.addInitScript(fillSessionStorage, { origin, items: state.sessionStorage });
    const page = await browsing.newPage();
    let heldRenewal = false;
    if (plan.holdsRenewals) {
      await holdRenewals(page, () => {
        heldRenewal = true;
      });
    }
    const tab = openTab(page, plan, guards);
    const { look, findings, landmarks } = await recordFindings(tab, guards.blocked, plan);
    const late = sleep(Math.max(0, plan.untilMs - Date.now()), outOfTime(url), {
      signal: AbortSignal.any([signal, over.signal]),
    });
    const visiting = visitConditions(plan, { tab, guards, look }, notes).catch((error) => asMapleError(error, url));
    const error = await Promise.race([visiting, late]);

    const reading =
      secretsOf(state).length > 0 && stateOf(page, origin, state.indexedDB.length > 0).catch(() => undefined);
    const finalState = (await Promise.race([reading, sleep(READ_TIMEOUT_MS, undefined, { ref: false })])) || undefined;
    const hide = withoutSecrets([state, finalState ?? state].flatMap(secretsOf), { context: url, anchor: undefined });
    return {
      ...hide.inValue({ ...notes, blocked: [...guards.blocked] }),
      url,
      findings: findings().map(({ picture, ...words }) => ({ ...hide.inValue(words), picture })),
      error: error && (hide.inError(error) as MapleError),
      landmarks,
      heldRenewal,
      finalState,
    };
  } finally {
    over.abort();
    await browsing.close();
    await guards.end();
  }
}
