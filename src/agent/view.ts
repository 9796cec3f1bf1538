import { routeUrlFor } from "../config/preview.ts";
import { uncommittedEdits } from "../git/edits.ts";
import { containsCommit, expandCommit } from "../git/repository.ts";
import { chooseTarget } from "../replay/address.ts";
import { withBrowser } from "../replay/browser.ts";
import { replayFaithfully } from "../replay/faithful.ts";
import type { ReplayPlan } from "../replay/replay.ts";
import type { Comment } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { describeRungs, oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { parseRecipe } from "../review/recipe.ts";
import type { Answer } from "./answer.ts";
import { findComment } from "./find.ts";
import { keepView } from "./kept-views.ts";
import { loginFor } from "./login.ts";
import type { ToolSession } from "./session.ts";
import { reportView, type View } from "./view-report.ts";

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
}

async function planFor(session: ToolSession, settings: ReplaySettings, comment: Comment, baseUrl: string | undefined) {
  const { context = {}, anchor, branch } = comment;
  const previewUrl = settings.previewRoute && routeUrlFor(settings.previewRoute, branch);
  const target = chooseTarget(context.url, { baseUrl, previewUrl, trustsComment: session.store.isOnThisMachine });
  const login = await loginFor(session, comment, target, settings.storageStateFile);
  const mock = context.mock === undefined ? undefined : parseRecipe(context.mock);
  return {
    target,
    context,
    anchor: anchor?.fingerprint || describeRungs(anchor).length ? anchor : undefined,
    recipe: mock?.ok ? mock.value : undefined,
    headers: target.getsSecrets ? settings.previewHeaders() : {},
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

async function workingTree(root: string) {
  const [commit, edits] = await Promise.all([expandCommit(root, "HEAD"), uncommittedEdits(root)]);
  return { commit, edits };
}

/** Shows a comment's page as it is now, and keeps the picture for the resolve. */
export async function viewComment(
  session: ToolSession,
  settings: ReplaySettings,
  { id, branch, baseUrl }: { id: string; branch?: string | undefined; baseUrl?: string | undefined },
  { signal, progress }: Call,
): Promise<Answer<View>> {
  const { store, checkout } = session;
  const { comment } = await findComment(store, id, branch);
  const { hints, ...plan } = await planFor(session, settings, comment, baseUrl);
  const call = { signal: withDeadline(signal, plan.target.origin), progress };
  const rooted = checkout?.worktreeOf(comment.branch);
  progress("Starting the browser");
  const [root, tree, replayed] = await Promise.all([
    rooted,
    rooted?.then((root) => (root ? workingTree(root) : undefined)),
    withBrowser(settings.browserPath, (browser) => replayFaithfully(browser, { ...plan, ...call })),
  ]);

  const { build, seen, failedStep, status, picture } = replayed;
  // A server on this machine may also serve an old build, or stand in front of a deployed one.
  const onOurHead = !build.saidBy || (build.saidBy === "route" && sameCommit(build.commit, tree?.commit));
  const live = plan.target.local && onOurHead ? tree : undefined;
  const commit = live ? live.commit : /^[0-9a-f]{7,64}$/.exec(build.commit ?? "")?.[0];
  const uncommitted = (live && Object.keys(live.edits).length > 0) || undefined;
  const found = !plan.anchor || !!seen;
  const report = reportView(comment, replayed, { found, commit: commit ?? null, uncommitted });

  const isCurrent = root && tree?.commit && commit && (live || (await containsCommit(root, commit, tree.commit)));
  if (!live && !isCurrent) {
    const shows = commit ? `shows commit ${commit.slice(0, 7)}, which lacks your latest` : "does not say its commit";
    hints.push(`This build ${shows}, so it may be from before the fix. A dev server as baseUrl shows your edits.`);
  }
  // An element that is gone may be the fix, but a page that was not reached shows nothing.
  if (root && !failedStep && status < 400) {
    const restyled = Object.keys(report.json.styles ?? {}).length > 0;
    const encoded = Buffer.from(picture.bytes).toString("base64");
    await keepView(root, id, { atMs: Date.now(), commit, edits: live?.edits, restyled, picture: encoded }).catch(
      (error) => hints.push(`The picture could not be kept for the resolve: ${oneLine(String(error), 200)}`),
    );
  }
  return { ...report, hints: [...report.hints, ...hints] };
}
