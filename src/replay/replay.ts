import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import { replayScript } from "#replay-script";
import type { Anchor } from "../review/anchor.ts";
import type { CommentContext } from "../review/context.ts";
import { MapleError } from "../review/error.ts";
import { type Recipe, replayLink } from "../review/recipe.ts";
import type { Image } from "../stores/store.ts";
import { addressAt, type ReplayTarget } from "./address.ts";
import { conditionsOf } from "./conditions.ts";
import { ask } from "./in-page.ts";
import { loginWall, openPage, shortAddress } from "./open.ts";
import type { ServedBuild } from "./page/build.ts";
import type { InspectedElement } from "./page/inspect.ts";
import { gatherErrors } from "./page-errors.ts";
import { photograph } from "./picture.ts";
import { guardRequests } from "./request-guard.ts";
import { watchSettling } from "./settle.ts";
import { guardSockets } from "./socket-guard.ts";
import { awaitFirstStep, takeSteps } from "./steps.ts";

export interface ReplayPlan {
  target: ReplayTarget;
  /** Undefined for a comment on the whole page. */
  anchor: Anchor | undefined;
  context: CommentContext;
  recipe: Recipe | undefined;
  headers: Record<string, string>;
  storageState: BrowserContextOptions["storageState"];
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
  asksPassword: boolean;
  failedStep?: { number: number; step: string; problem: string } | undefined;
  skippedSteps: string[];
  /** Requests that had no answer when the picture was taken. */
  unanswered: string[];
  blocked: string[];
  errors: string[];
}

const LOAD_SETTLE_MS = 8_000;
const STEP_SETTLE_MS = 3_000;
const FIND_TIMEOUT_MS = 2_000;
const MAX_STEPS = 30;

interface Guards {
  blockWrites(): Promise<unknown>;
  /** The addresses at other origins that the window was kept from going to. */
  left: string[];
}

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

async function visit(browsing: BrowserContext, plan: ReplayPlan, { blockWrites, left }: Guards) {
  const { target, anchor, context, recipe, progress } = plan;
  const steps = context.steps?.slice(0, MAX_STEPS) ?? [];
  const page = await browsing.newPage();
  // The reviewer must have accepted any "Are you sure?" on the way. Accepting is safe, since writes are blocked.
  page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
  const errors = gatherErrors(page);
  const settle = watchSettling(page);

  // Mocked data never leads to a real write, not even while the page loads.
  if (recipe) await blockWrites();
  const start = addressAt(target, (steps.length ? context.startUrl : undefined) ?? context.url);
  progress(`Opening ${shortAddress(start)}`);
  const status = await openPage(page, target, replayLink(start, recipe), left);
  let unanswered = await settle(LOAD_SETTLE_MS);
  const [leftAtLoad] = left;
  const movedAtLoad = new URL(page.url()).pathname !== new URL(start).pathname;

  if (steps.length && !recipe) {
    // A quiet page may still be starting, and need a POST for its session.
    await awaitFirstStep(page, steps);
    await blockWrites();
  }
  const afterEach = async () => {
    unanswered = await settle(STEP_SETTLE_MS);
  };
  const taken = await takeSteps(page, steps, { progress, afterEach });

  progress("Taking the picture");
  const middle = await ask(page, "bringIntoView", { anchor, scroll: context.scroll, timeoutMs: FIND_TIMEOUT_MS });
  if (middle && context.hovered) await page.mouse.move(middle.x, middle.y);
  // Scrolling may have started lazy images, and hovering a transition.
  if (context.hovered || context.scroll?.y) unanswered.push(...(await settle(STEP_SETTLE_MS)));
  const { seen, asksPassword } = await ask(page, "inspect", anchor);
  if (!seen && leftAtLoad)
    throw loginWall(target, `it leads to ${shortAddress(leftAtLoad)}, which Maple does not follow`);
  if (movedAtLoad && asksPassword) throw loginWall(target, `it leads to ${shortAddress(page.url())}`);
  const pageErrors = await ask(page, "scrubLogged", [...errors]);
  const [picture, build] = await Promise.all([
    photograph(page, context).catch((cause) => notDrawn(unanswered, cause)),
    ask(page, "servedBuild", !target.local),
  ]);
  return { url: page.url(), status, build, picture, seen, asksPassword, unanswered, errors: pageErrors, ...taken };
}

/** Opens a comment's page under the reviewer's conditions, repeats their steps, and photographs the element. */
export async function replay(browser: Browser, plan: ReplayPlan): Promise<Replayed> {
  const { target, headers, storageState, signal } = plan;
  signal.throwIfAborted();
  const blocked = new Set<string>();
  const left: string[] = [];
  const requests = await guardRequests(browser, {
    origin: target.origin,
    headers,
    onWrite: (method, url) => blocked.add(`${method} ${shortAddress(url)}`),
    onLeave: (url) => {
      left.push(url);
      blocked.add(`leaving for ${shortAddress(url)}`);
    },
  });
  let browsing: BrowserContext | undefined;
  try {
    browsing = await browser.newContext({ ...conditionsOf(plan.context), storageState, acceptDownloads: false });
    const blockFrames = await guardSockets(browsing, (url) => blocked.add(`WebSocket frame to ${shortAddress(url)}`));
    await browsing.addInitScript(replayScript);
    const blockWrites = () => Promise.all([requests.blockWrites(), blockFrames()]);
    const ended = new Promise<never>((_, reject) => {
      if (signal.aborted) reject(signal.reason);
      signal.addEventListener("abort", () => reject(signal.reason));
    });
    const replayed = await Promise.race([visit(browsing, plan, { blockWrites, left }), ended]);
    return { ...replayed, blocked: [...blocked] };
  } catch (error) {
    const instability = instabilityOf(error);
    if (!instability) throw error;
    const problem = `The page at ${target.origin} ${instability}.`;
    throw new MapleError("page_unstable", { problem, fix: "Open it by hand, and fix that first.", cause: error });
  } finally {
    await browsing?.close();
    await requests.end();
  }
}
