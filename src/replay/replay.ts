import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import { replayScript } from "#replay-script";
import type { Anchor } from "../review/anchor.ts";
import type { CommentContext } from "../review/context.ts";
import { MapleError } from "../review/error.ts";
import type { NamedRead } from "../review/named-read.ts";
import { type Recipe, replayLink } from "../review/recipe.ts";
import type { Suggestion, SuggestionCheck } from "../review/suggestion/schema.ts";
import type { Image } from "../stores/store.ts";
import { addressAt, type ReplayTarget } from "./address.ts";
import { conditionsOf } from "./conditions.ts";
import { watchFailedReads } from "./failed-reads.ts";
import { type Guards, startGuards } from "./guards.ts";
import { ask } from "./in-page.ts";
import { openPage, shortAddress } from "./open.ts";
import type { ServedBuild } from "./page/build.ts";
import type { InspectedElement } from "./page/inspect.ts";
import type { Absence } from "./page/subject.ts";
import { gatherErrors } from "./page-errors.ts";
import { photograph } from "./picture.ts";
import { countReloads } from "./reloads.ts";
import { watchSettling } from "./settle.ts";
import type { Stage } from "./stage.ts";
import { takeSteps } from "./steps.ts";
import { awaitSubject, subjectOf } from "./subject.ts";
import { checkSuggestions } from "./suggestions.ts";

export interface ReplayPlan {
  target: ReplayTarget;
  /** Undefined for a comment on the whole page. */
  anchor: Anchor | undefined;
  context: CommentContext;
  suggestions: Suggestion[];
  recipe: Recipe | undefined;
  headers: Record<string, string>;
  reads: NamedRead[];
  storageState: BrowserContextOptions["storageState"];
  stage: Stage;
  /** Throws if the page belongs to another app than the comment. It gets the app that the page names, if any. */
  checkApp(served: string | undefined): Promise<void>;
  /** Ends the replay with its reason. */
  signal: AbortSignal;
  progress(message: string): void;
}

export interface Replayed {
  url: string;
  status: number;
  build: ServedBuild;
  picture: Image;
  seen: InspectedElement | undefined;
  /** Why there is no `seen`, where the comment has an element. */
  absence: Absence | undefined;
  /** For a comment that suggests a change. */
  check: SuggestionCheck | undefined;
  asksPassword: boolean;
  failedStep?: { number: number; step: string; problem: string } | undefined;
  skippedSteps: string[];
  /** Whether the page reloaded at a time when that may have spoiled the result. */
  wasInterrupted: boolean;
  /** Requests that had no answer when the picture was taken. */
  unanswered: string[];
  blocked: string[];
  errors: string[];
}

const LOAD_SETTLE_MS = 8_000;
const STEP_SETTLE_MS = 3_000;
const MAX_STEPS = 30;

/** Says what is wrong with the page, if that is why Playwright failed. Its errors have no codes, only text. */
function instabilityOf(error: unknown): string | undefined {
  if (error instanceof MapleError) return undefined;
  if (String(error).includes("crashed")) return "crashed its tab";
  if (String(error).includes("context was destroyed")) return "keeps reloading";
  return undefined;
}

function notDrawn([firstUnanswered]: string[], cause: unknown): never {
  const detail = firstUnanswered ? `: ${shortAddress(firstUnanswered)} has not answered` : "";
  throw new MapleError("page_not_drawn", {
    kind: "unavailable",
    problem: `The page never settled, and drew nothing to photograph${detail}.`,
    fix: "Check that its style sheets and fonts load, then view it again.",
    cause,
  });
}

async function visit(browsing: BrowserContext, plan: ReplayPlan, { left, beforeStep, explainUnopened }: Guards) {
  const { target, anchor, context, suggestions, recipe, progress, stage } = plan;
  const steps = context.steps?.slice(0, MAX_STEPS) ?? [];
  const page = await browsing.newPage();
  const errors = gatherErrors(page);
  const settle = watchSettling(page);
  const hasFailedRead = watchFailedReads(page, context);
  const checkApp = async () => plan.checkApp(await ask(page, "servedApp", undefined));
  await stage.beforeOpening(page);

  const start = addressAt(target, (steps.length ? context.startUrl : undefined) ?? context.url);
  progress(`Opening ${shortAddress(start)}`);
  const status = await openPage(page, target, replayLink(start, recipe), left).catch(explainUnopened);
  let unanswered = await settle(LOAD_SETTLE_MS);
  const [leftAtLoad] = left;
  const reloads = countReloads(page);
  await checkApp();
  await stage.beforeSteps(page);

  const afterEach = async () => {
    unanswered = await settle(STEP_SETTLE_MS);
  };
  const taken = await takeSteps(page, steps, { anchor, progress, beforeStep, afterEach });
  // A step may itself reload the page, so until here a reload counts only if something is then missing.
  const reloadsInSteps = steps.length > 0 ? reloads() : 0;

  progress("Taking the picture");
  const subject = subjectOf(anchor, context, suggestions);
  const { absence, cameLate, pointer } = await awaitSubject(page, subject, context);
  // A step may have led elsewhere, and `mountMaple` may have been called late.
  await Promise.all([checkApp(), stage.beforeLooking(page)]);
  // Scrolling may have started lazy images, and hovering a transition.
  if (cameLate || context.hovered || context.scroll?.y) unanswered.push(...(await settle(STEP_SETTLE_MS)));
  const wasReached = !taken.failedStep && status < 400 && !absence?.isUnreached;
  const lacksData = hasFailedRead() || unanswered.length > 0;
  const check = await checkSuggestions(page, { anchor, suggestions, pointer, wasReached, lacksData });
  const { seen, asksPassword } = await ask(page, "inspect", absence ? undefined : subject);
  await stage.afterLooking(page, seen, steps.length ? leftAtLoad : left[0]);
  const pageErrors = await ask(page, "scrubLogged", [...errors]);
  const [picture, build] = await Promise.all([
    photograph(page, context).catch((cause) => notDrawn(unanswered, cause)),
    ask(page, "servedBuild", !target.local),
  ]);
  return {
    url: page.url(),
    status,
    build,
    picture,
    seen,
    absence,
    check,
    asksPassword,
    unanswered,
    errors: pageErrors,
    wasInterrupted: reloads() > (taken.failedStep || absence ? 0 : reloadsInSteps),
    ...taken,
  };
}

/** Opens a comment's page under the reviewer's conditions, repeats their steps, and photographs the element. */
export async function replay(browser: Browser, plan: ReplayPlan): Promise<Replayed> {
  const { target, headers, reads, storageState, signal } = plan;
  signal.throwIfAborted();
  const guards = await startGuards(browser, { origin: target.origin, headers, reads });
  let browsing: BrowserContext | undefined;
  try {
    browsing = await browser.newContext({ ...conditionsOf(plan.context), storageState, acceptDownloads: false });
    await guards.watch(browsing);
    await browsing.addInitScript(replayScript);
    const ended = new Promise<never>((_, reject) => {
      if (signal.aborted) reject(signal.reason);
      signal.addEventListener("abort", () => reject(signal.reason));
    });
    const replayed = await Promise.race([visit(browsing, plan, guards), ended]);
    return { ...replayed, blocked: [...guards.blocked] };
  } catch (error) {
    const instability = instabilityOf(error);
    if (!instability) throw error;
    const problem = `The page at ${target.origin} ${instability}.`;
    throw new MapleError("page_unstable", { problem, fix: "Open it by hand, and fix that first.", cause: error });
  } finally {
    await plan.stage.beforeClosing();
    await browsing?.close();
    await guards.end();
  }
}
