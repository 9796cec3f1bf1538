import { routeUrlFor } from "../config/preview.ts";
import { containsCommit, expandCommit } from "../git/repository.ts";
import { chooseTarget, storyAddressAt } from "../replay/address.ts";
import { withBrowser } from "../replay/browser.ts";
import { type FaithfulReplay, replayFaithfully } from "../replay/faithful.ts";
import type { Replayed, ReplayPlan } from "../replay/replay.ts";
import type { Comment } from "../review/comment.ts";
import { describeRungs, oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { parseRecipe } from "../review/recipe.ts";
import { forRecord } from "../review/suggestion/for-record.ts";
import type { Answer } from "./answer.ts";
import { findComment } from "./find.ts";
import { type KeptView, keepView, rememberDevServer } from "./kept-views.ts";
import { loginFor } from "./login.ts";
import { claimFor } from "./presence/claims.ts";
import { wrongApp } from "./right-app.ts";
import type { ToolSession } from "./session.ts";
import { type ShownCode, watchCode } from "./shown-code.ts";
import { reportView, type View } from "./view-report.ts";
import { OTHER_LOGIN, withheldByScreenshot } from "./withheld.ts";

/** Clients give up on a tool after 60 s. */
const DEADLINE_MS = 50_000;

type Call = Pick<ReplayPlan, "signal" | "progress">;

/** How this machine opens a comment's page. */
export interface ReplaySettings {
  /** The route of the branch's preview, which may hold `{branch}`. */
  previewRoute: string | undefined;
  browserPath: string | undefined;
  storageStateFile: string | undefined;
  /** What passes a preview's protection. */
  previewHeaders(): Record<string, string>;
  /** The requests that the developer named as reads. */
  reads(): ReplayPlan["reads"];
}

async function planFor(session: ToolSession, settings: ReplaySettings, comment: Comment, baseUrl: string | undefined) {
  const { context = {}, anchor, suggestions = [], branch } = comment;
  const previewUrl = settings.previewRoute && routeUrlFor(settings.previewRoute, branch);
  const target = chooseTarget(context.url, { baseUrl, previewUrl, trustsComment: session.store.isOnThisMachine });
  const login = await loginFor(session, comment, target, settings.storageStateFile);
  const mock = context.mock === undefined ? undefined : parseRecipe(context.mock);
  return {
    target,
    context: context.story ? { ...context, url: storyAddressAt(target, context.url, baseUrl) } : context,
    anchor: anchor?.fingerprint || describeRungs(anchor).length ? anchor : undefined,
    suggestions,
    recipe: mock?.ok ? mock.value : undefined,
    headers: target.getsSecrets ? settings.previewHeaders() : {},
    reads: settings.reads(),
    login,
    hints: mock && !mock.ok ? [`The comment's mock cannot be replayed, so the data is real: ${mock.problem}.`] : [],
  };
}

function withDeadline(signal: AbortSignal, origin: string): AbortSignal {
  const ending = new AbortController();
  const problem = `The page at ${origin} was not ready within ${DEADLINE_MS / 1000} s, or its script never yields.`;
  const fix = "Open it by hand to see what holds it up, then view it again.";
  setTimeout(() => ending.abort(new MapleError("view_timeout", { problem, fix })), DEADLINE_MS).unref();
  signal.addEventListener("abort", () => ending.abort(signal.reason));
  return ending.signal;
}

/** A comment's page as it is now, and what a resolve may make of its picture. */
interface Sighting {
  plan: Pick<ReplayPlan, "target" | "anchor">;
  root: string | undefined;
  replayed: FaithfulReplay;
  code: ShownCode;
  /** Why the reviewer may not see the picture, if so. */
  withheld: string | undefined;
  hints: string[];
}

export async function sight(
  session: ToolSession,
  settings: ReplaySettings,
  { comment, baseUrl }: { comment: Comment; baseUrl: string | undefined },
  { signal, progress }: Call,
): Promise<Sighting> {
  const { store, checkout } = session;
  const [{ hints, ...plan }, root] = await Promise.all([
    planFor(session, settings, comment, baseUrl),
    checkout?.worktreeOf(comment.branch),
  ]);
  const call = { signal: withDeadline(signal, plan.target.origin), progress };
  async function checkApp(served: string | undefined) {
    const refusal = await wrongApp(root, comment, plan.target.origin, served);
    if (refusal) throw refusal;
  }
  progress("Starting the browser");
  // An agent may work, and run its dev server, in a worktree that is on another branch than the comment.
  const roots = [root, checkout?.root()].flatMap((each) => each ?? []);
  const watching = watchCode(plan.target, roots);
  try {
    const [withheld, replayed] = await Promise.all([
      plan.login && !plan.login.isReviewers ? OTHER_LOGIN : withheldByScreenshot(store, comment),
      withBrowser(settings.browserPath, (browser) =>
        watching.then(() => replayFaithfully(browser, { ...plan, ...call, checkApp })),
      ),
    ]);
    return { plan, root, replayed, code: await (await watching).shownBy(replayed.build), withheld, hints };
  } finally {
    await (await watching).end();
  }
}

/** An element that is gone or hidden may be the fix, but a page or a tab that was not reached shows nothing. */
export const wasReached = ({ failedStep, status, absence }: Replayed) =>
  !failedStep && status < 400 && !absence?.isUnreached;

function viewToKeep({ replayed, code: { tree, built }, withheld }: Sighting): KeptView | undefined {
  const atMs = Date.now();
  if (withheld) return { atMs, withheld };
  if (!wasReached(replayed) || !(tree || built)) return undefined;
  const { picture, check } = replayed;
  return {
    atMs,
    tree,
    built,
    picture: Buffer.from(picture.bytes).toString("base64"),
    check: check && forRecord(check),
  };
}

async function staleBuildHint(root: string | undefined, { commit, isLive, doubt }: ShownCode): Promise<string[]> {
  if (isLive || doubt) return [];
  const head = root && commit && (await expandCommit(root, "HEAD"));
  if (head && (await containsCommit(root, commit, head))) return [];
  const shows = commit ? `shows commit ${commit.slice(0, 7)}, which lacks your latest` : "does not say its commit";
  return [`This build ${shows}, so it may be from before the fix. A dev server as baseUrl shows your edits.`];
}

/** Shows a comment's page as it is now, and keeps the picture for the resolve. */
export async function viewComment(
  session: ToolSession,
  settings: ReplaySettings,
  { id, branch, baseUrl }: { id: string; branch?: string | undefined; baseUrl?: string | undefined },
  call: Call,
): Promise<Answer<View>> {
  const { snapshot, comment } = await findComment(session, id, branch);
  const [sighting, taken] = await Promise.all([
    sight(session, settings, { comment, baseUrl }, call),
    claimFor(session, comment, snapshot, "checking"),
  ]);
  const { plan, root, replayed, code, withheld, hints } = sighting;
  const found = !plan.anchor || !!replayed.seen;
  const report = reportView(comment, replayed, { found, commit: code.commit ?? null, uncommitted: code.uncommitted });

  for (const why of [withheld, code.doubt]) if (why) hints.push(`A resolve will not attach this picture: ${why}`);
  hints.push(...(await staleBuildHint(root, code)));
  const view = viewToKeep(sighting);
  try {
    if (root && view) await keepView(root, comment.id, view);
    if (root && code.isLive && replayed.status < 400) await rememberDevServer(root, plan.target.origin);
  } catch (error) {
    hints.push(`The picture could not be kept for the resolve: ${oneLine(String(error), 200)}`);
  }
  return { ...report, hints: [...taken, ...report.hints, ...hints] };
}
