import { linesOf, marksOf, originOf } from "../review/fix/marks.ts";
import { type FileView, type Presence, presenceIn } from "../review/fix/presence.ts";
import { FIX_HASH_CHARS, type FixedFile } from "../review/fix/schema.ts";
import { type LineRange, spotsOf } from "../review/fix/spots.ts";
import type { Source } from "../review/source.ts";
import { isToolFile } from "./not-code.ts";
import { git, gitLine } from "./run.ts";

/** Nobody fixes a comment by hand in these, and a rebase writes them anew. */
const GENERATED = /(^|\/)([^/]+\.(lock|lockb|snap|map)|[^/]+-lock\.(json|yaml)|npm-shrinkwrap\.json)$/;
/** More would not fit in a resolve's record anyway. */
const MAX_FILES = 6;
const MAX_REFLOG = 200;
const MAX_TEXT_CHARS = 1_000_000;

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g;
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
const SUBMODULE_MODE = "160000";

/** One commit, for what it changed, or the two commits or trees to compare. */
type Span = [commit: string] | [before: string, after: string];

interface ChangedBlob {
  path: string;
  from: string | undefined;
  to: string | undefined;
}

async function changedBlobs(root: string, span: Span): Promise<ChangedBlob[]> {
  const raw = await git(root, "diff-tree", "-r", "-z", "--root", "--no-commit-id", "--no-renames", ...span);
  const blob = (hash = "") => (/[^0]/.test(hash) ? hash : undefined);
  return [...(raw ?? "").matchAll(RAW_ENTRY)]
    .filter(([, oldMode, newMode, from, to]) => from !== to && ![oldMode, newMode].includes(SUBMODULE_MODE))
    .map(([, , , from, to, path = ""]) => ({ path, from: blob(from), to: blob(to) }));
}

const blobAt = (root: string, commit: string, path: string) =>
  gitLine(root, "rev-parse", "--verify", "--quiet", `${commit}:${path}`);

async function textOf(root: string, blob: string | undefined): Promise<string | undefined> {
  const text = blob ? await git(root, "cat-file", "blob", blob) : "";
  return text === undefined || text.length > MAX_TEXT_CHARS || text.includes("\0") ? undefined : text;
}

/** The hunks nearest to `line` first. */
async function hunksOf(root: string, span: Span, path: string, line = 0) {
  const patch = await git(root, "diff-tree", "-p", "-U0", "--root", "--text", "--no-renames", ...span, "--", path);
  // A hunk's empty side is named by the line before it.
  const range = (first = "", count = "1") => {
    const start = Number(first) + (count === "0" ? 1 : 0);
    return { start, end: start + Number(count) };
  };
  const distance = ({ start, end }: LineRange) => Math.max(start - line, line - end + 1, 0);
  return [...(patch ?? "").matchAll(HUNK_HEADER)]
    .map(([, oldStart, oldCount, newStart, newCount]) => ({
      before: range(oldStart, oldCount),
      after: range(newStart, newCount),
    }))
    .sort((a, b) => distance(a.before) - distance(b.before));
}

/** What decides which parts of a change are recorded first, and how. */
export interface FixFocus {
  /** The commit where the branch leaves its base branch. */
  base: string | undefined;
  /** The places that the comment points at. */
  places: readonly Source[];
}

async function describeFile(root: string, span: Span, { base, places }: FixFocus, { path, from, to }: ChangedBlob) {
  const baseBlob = base && (await blobAt(root, base, path));
  const [before, after, inBase, hunks] = await Promise.all([
    textOf(root, from),
    textOf(root, to),
    base && textOf(root, baseBlob),
    hunksOf(root, span, path, places.find((place) => place.path === path)?.line),
  ]);
  const isText = before !== undefined && after !== undefined;
  const side = new Map([
    [from, "old"],
    [to, "new"],
  ]);
  return {
    path,
    from: from?.slice(0, FIX_HASH_CHARS),
    to: to?.slice(0, FIX_HASH_CHARS),
    base: base && side.get(baseBlob),
    spots: isText && to ? spotsOf({ before, after, base: inBase }, hunks) : [],
  };
}

/** What was changed, as the gate looks for it. What is nearest to the comment comes first. */
export async function filesFixedBy(root: string, span: Span, focus: FixFocus): Promise<FixedFile[]> {
  const all = await changedBlobs(root, span);
  const written = all.filter(({ path }) => !isToolFile(path) && !GENERATED.test(path));
  const isPointedAt = ({ path }: ChangedBlob) => Number(focus.places.some((place) => place.path === path));
  const chosen = (written.length > 0 ? written : all)
    .sort((a, b) => isPointedAt(b) - isPointedAt(a))
    .slice(0, MAX_FILES);
  return Promise.all(chosen.map((changed) => describeFile(root, span, focus, changed)));
}

/** The same for the uncommitted edits of tracked files. The working tree and the stash stay as they are. */
export async function filesEdited(root: string, focus: FixFocus): Promise<FixedFile[]> {
  const edited = await gitLine(root, "stash", "create");
  return edited ? filesFixedBy(root, ["HEAD", edited], focus) : [];
}

export async function originOfCommit(root: string, commit: string): Promise<string> {
  const shown = await git(root, "show", "--no-patch", "--no-show-signature", "--format=%ae%n%aI%n%B", commit, "--");
  const [email = "", authoredAt = "", ...message] = shown?.split("\n") ?? [];
  return originOf(email, authoredAt, message.join("\n"));
}

export async function viewAt(root: string, commit: string, path: string): Promise<FileView> {
  const blob = await blobAt(root, commit, path);
  return { blob: blob ?? null, marks: marksOf(linesOf((await textOf(root, blob)) ?? "")) };
}

/** Whether a commit has each part of some changes. */
export async function presenceAt(root: string, commit: string, files: readonly FixedFile[]): Promise<Presence[]> {
  const found = files.map(async (file) => presenceIn(file, await viewAt(root, commit, file.path)));
  return (await Promise.all(found)).flat();
}

/** The newest of a commit and its ancestors that this worktree has ever had, which leaves out what others pushed. */
export async function lastHadOf(root: string, commit: string): Promise<string> {
  const had = await gitLine(
    root,
    "log",
    "--walk-reflogs",
    "--no-show-signature",
    `--max-count=${MAX_REFLOG}`,
    "--format=%H",
  );
  return (had && (await gitLine(root, "merge-base", commit, ...new Set(had.split("\n"))))) || commit;
}

/** A commit's tree as it would be on top of `base`. Where the two conflict, or git is too old to say, it is the commit. */
export async function rebasedTree(root: string, commit: string, base: string | undefined): Promise<string> {
  return (base && (await gitLine(root, "merge-tree", "--write-tree", commit, base))) || commit;
}

/** Where a commit leaves the branch `name`, else the default branch. A shallow clone may not reach back that far. */
export async function forkPoint(root: string, commit: string, name: string | undefined): Promise<string | undefined> {
  const remote = (branch: string) => [`refs/remotes/upstream/${branch}`, `refs/remotes/origin/${branch}`];
  for (const ref of name ? [...remote(name), `refs/heads/${name}`] : remote("HEAD")) {
    const found = await gitLine(root, "merge-base", "--end-of-options", commit, ref);
    if (found) return found;
  }
  return undefined;
}
