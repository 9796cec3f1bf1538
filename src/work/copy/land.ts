import { cp, rename, rm } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import type { ToolSession } from "../../agent/session.ts";
import { gitLine } from "../../git/run.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { withLock } from "../../stores/file/lock.ts";
import { stateOf } from "../checkout-state.ts";
import { type GitPlace, gitBytes, gitText, MAPLES_IDENTITY, withIndex } from "../git.ts";
import { assertStillWanted } from "../run/comments.ts";
import { eventsOf, noteEvent } from "../run/events.ts";
import type { WorkRun } from "../run/run-file.ts";
import { baseOf, setBase, startOf, treeOfCopy } from "./copy.ts";
import { giveWayToGit } from "./give-way.ts";
import { withIndexLock } from "./index-lock.ts";
import {
  ABSENT,
  applyEdit,
  editsBetween,
  type FileEdit,
  type FileVersion,
  isRegularFile,
  setVersions,
  versionsIn,
} from "./merge.ts";
import { isOffLimits } from "./off-limits.ts";

// A fix is applied three times over: to HEAD, to the index and to the working tree. Each keeps what it had beside the
// fix, so a person's edits stay as they were, staged or not, and the commit has none of them.

const MAX_PATHS_NAMED = 10;

export const namedPaths = (paths: readonly string[]) =>
  paths
    .slice(0, MAX_PATHS_NAMED)
    .map((path) => JSON.stringify(oneLine(path, 200)))
    .join(", ") + (paths.length > MAX_PATHS_NAMED ? ` and ${paths.length - MAX_PATHS_NAMED} more` : "");

async function assertAllowed({ root }: WorkRun, edits: readonly FileEdit[]): Promise<void> {
  const hooks = resolve(root, (await gitLine(root, "rev-parse", "--git-path", "hooks")) ?? ".git/hooks");
  const hooksFolder = relative(root, hooks).replaceAll(sep, "/");
  const refused = edits.filter(
    ({ path, after }) => isOffLimits(path, hooksFolder) || (after !== ABSENT && !isRegularFile(after)),
  );
  if (refused.length === 0) return;
  throw new MapleError("off_limits", {
    kind: "forbidden",
    problem: `Nothing was committed. A fix may not change ${namedPaths(refused.map(({ path }) => path))}: links, submodules and the settings of agents, git and jobs are for a person to change.`,
    fix: "Undo those edits. If the comment needs them, say so with reply_to_comment and needsAnswer.",
  });
}

function assertOnBranch(run: WorkRun): void {
  const state = stateOf(run);
  if ("branch" in state && state.branch === run.branch) return;
  const problem = "obstacle" in state ? state.obstacle.problem : "The checkout is on another branch now.";
  throw new MapleError("checkout_moved", { kind: "conflict", problem, fix: "Nothing was committed. Stop here." });
}

async function emptyIndex(run: WorkRun, name: string): Promise<GitPlace> {
  const file = join(run.folder, `${name}-index`);
  await rm(file, { force: true });
  return withIndex({ cwd: run.root }, file);
}

/** Applies the edits to the files of an index, and gives the paths at which they do not apply. */
async function applyTo(run: WorkRun, index: GitPlace, edits: readonly FileEdit[], { isCommit = false } = {}) {
  const had = await versionsIn(index);
  const results = new Map<string, FileVersion>();
  for (const edit of edits) {
    const before = had.get(edit.path) ?? ABSENT;
    const after = await applyEdit(run, edit, before);
    if (!after) continue;
    // An agent that undoes a person's uncommitted edit merges cleanly with HEAD, which never had it. The edit would
    // then be gone from the working tree, and be in no commit. So what HEAD gains must be the whole of the fix.
    if (!isCommit || (await applyEdit(run, { before, after }, edit.before)) === edit.after)
      results.set(edit.path, after);
  }
  return { had, results, clashes: edits.map(({ path }) => path).filter((path) => !results.has(path)) };
}

function overlap(run: WorkRun, paths: string[]): MapleError {
  noteEvent(run, { type: "overlapped", paths });
  return new MapleError("overlaps_edits", {
    kind: "conflict",
    problem: `Nothing was committed. In ${namedPaths(paths)}, your edit touches lines that a person has changed and not committed.`,
    fix: "Undo your edit there. Unless the fix can go elsewhere, use reply_to_comment with needsAnswer to ask them to commit that file and then reply.",
  });
}

/** Whether anybody else has committed a change to a file since the copy was made. */
async function wasCommittedMeanwhile(run: WorkRun, head: string, path: string): Promise<boolean> {
  const own = eventsOf(run).flatMap((event) => (event.type === "committed" ? event.sha : []));
  const place = { cwd: run.root, variables: { GIT_LITERAL_PATHSPECS: "1" } };
  const commits = await gitText(place, "rev-list", `${await startOf(run)}...${head}`, "--", path);
  return commits.split("\n").some((sha) => sha && !own.includes(sha));
}

/** Why a fix does not apply. A new copy helps if a file was committed meanwhile, or has no uncommitted edits at all. */
async function clash(run: WorkRun, head: string, paths: string[], layers: Map<string, FileVersion>[]) {
  const outdated: string[] = [];
  for (const path of paths) {
    const isClean = new Set(layers.map((versions) => versions.get(path))).size === 1;
    if (isClean || (await wasCommittedMeanwhile(run, head, path))) outdated.push(path);
  }
  if (outdated.length === 0) return overlap(run, paths);
  noteEvent(run, { type: "outdated", paths: outdated });
  return new MapleError("copy_outdated", {
    kind: "conflict",
    problem: `Nothing was committed. In ${namedPaths(outdated)}, your edit touches lines that have changed since your copy was made.`,
    fix: "Stop here, and ask nothing. Maple starts again with a new copy.",
  });
}

async function makeCommit({ root }: WorkRun, tree: string, parent: string, message: string): Promise<string> {
  const [identity, signs] = await Promise.all([
    gitLine(root, "var", "GIT_COMMITTER_IDENT"),
    gitLine(root, "config", "--type=bool", "commit.gpgSign"),
  ]);
  const place = { cwd: root, input: `${message.trim()}\n`, variables: identity ? {} : MAPLES_IDENTITY };
  return gitText(place, "commit-tree", ...(signs === "true" ? ["--gpg-sign"] : []), "-p", parent, tree);
}

async function commitEdits(run: WorkRun, edits: readonly FileEdit[], message: string, indexFile: string) {
  assertOnBranch(run);
  const checkout = { cwd: run.root };
  const ref = `refs/heads/${run.branch}`;
  const head = await gitText(checkout, "rev-parse", "--verify", ref);

  const committed = await emptyIndex(run, "committed");
  await gitBytes(committed, "read-tree", head);
  const stagedFile = join(run.folder, "staged-index");
  await cp(indexFile, stagedFile, { preserveTimestamps: true });
  const staged = withIndex(checkout, stagedFile);
  const working = await emptyIndex(run, "working");
  const paths = edits.map(({ path }) => `${path}\0`).join("");
  await gitBytes({ ...working, input: paths }, "update-index", "--add", "--remove", "-z", "--stdin");

  const inCommit = await applyTo(run, committed, edits, { isCommit: true });
  const inIndex = await applyTo(run, staged, edits);
  const inFiles = await applyTo(run, working, edits);
  const layers = [inCommit, inIndex, inFiles];
  const clashes = [...new Set(layers.flatMap((layer) => layer.clashes))];
  const versions = layers.map(({ had }) => had);
  if (clashes.length > 0) throw await clash(run, head, clashes, versions);

  const wanted = await emptyIndex(run, "wanted");
  await setVersions(committed, inCommit.results);
  await setVersions(staged, inIndex.results);
  await setVersions(wanted, inFiles.results);
  const [filesNow, filesThen] = [await gitText(working, "write-tree"), await gitText(wanted, "write-tree")];
  const sha = await makeCommit(run, await gitText(committed, "write-tree"), head, message);

  // Git writes no file here if one of them was saved again since it was read above.
  await gitBytes(working, "read-tree", "-m", "-u", filesNow, filesThen);
  try {
    await gitBytes(checkout, "update-ref", "-m", `commit: ${oneLine(message, 100)}`, ref, sha, head);
  } catch (error) {
    await gitBytes(working, "read-tree", "-m", "-u", filesThen, filesNow);
    throw error;
  }
  // This only spares the next git command a look at the files.
  await gitBytes(staged, "update-index", "-q", "--unmerged", "--refresh").catch(() => {});
  await rename(stagedFile, indexFile);
  return sha;
}

/** Whether the copy has edits that the checkout lacks. */
export const hasPendingEdits = (run: WorkRun) =>
  withLock(run.folder, async () => (await treeOfCopy(run)) !== (await baseOf(run)));

/**
 * Commits the agent's edits to the checkout's branch, and writes them to its files. Undefined if there are none.
 * Whoever ends the agent takes the same lock first, so that this is never cut short.
 */
export async function landFix(run: WorkRun, session: ToolSession, message: string) {
  if (!(await hasPendingEdits(run))) return undefined;
  // Outside the lock, so that Ctrl+C does not have to wait too.
  await giveWayToGit(run, () => assertStillWanted(run, session));
  return withLock(run.folder, async () => {
    const tree = await treeOfCopy(run);
    const edits = await editsBetween(run.root, await baseOf(run), tree);
    if (edits.length === 0) return undefined;
    await assertAllowed(run, edits);
    const sha = await withIndexLock(run.gitFolder, (index) => commitEdits(run, edits, message, index));
    await setBase(run, tree);
    noteEvent(run, { type: "committed", sha, subject: message.trim().split("\n")[0] ?? "" });
    return { sha, files: edits.map(({ path }) => path) };
  });
}
