import { cp, lstat, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { areNotes, isToolFile } from "./not-code.ts";
import { expandCommit } from "./repository.ts";
import { git, gitFed, gitLine, gitWith } from "./run.ts";

/** All that a working tree held at one moment. */
export interface TreeState {
  head: string;
  /** Git's name for the content of each file that differed from `head`. A deleted file has the empty name. */
  edits: Record<string, string>;
}

export interface TreeWatch {
  state: TreeState;
  /** The code that was written since, even if it was then put back. */
  writtenSince(): Promise<string[]>;
  end(): Promise<void>;
}

/** An entry of git's raw diff: the old and new modes, the old and new blobs, a status, and the path. */
const DIFF_ENTRY = /:\d+ (?<mode>\d+) \w+ (?<blob>\w+) (?<status>\w+)\0(?<path>[^\0]+)\0/g;
const RAW = ["-z", "--raw", "--no-abbrev", "--no-renames"];
const GENERATED = /generated|do not edit/i;
const HEADER_CHARS = 500;
const SUBMODULE_MODE = "160000";
/** Stands for a submodule with edits of its own, which no commit of this repository can hold. */
const EDITED_SUBMODULE = "edited";

function entriesOf(diff: string) {
  const entries = [...diff.matchAll(DIFF_ENTRY)].map(({ groups }) => {
    const { path = "", blob = "", mode, status } = groups ?? {};
    return { path, mode, blob: status === "D" ? "" : blob };
  });
  return entries.filter(({ path }) => !isToolFile(path));
}

/** The files that the index lacks, and those whose size or time is not what it recorded. */
async function unrecorded(root: string, variables: Record<string, string>): Promise<string[] | undefined> {
  const [written, added] = await Promise.all([
    gitWith(variables, root, "diff-files", "-z", "--name-only", "--ignore-submodules=untracked"),
    gitWith(variables, root, "ls-files", "-z", "--others", "--exclude-standard", "--exclude=node_modules"),
  ]);
  if (written === undefined || added === undefined) return undefined;
  // A name that ends in a slash is another repository, such as a worktree inside this one.
  return (written + added).split("\0").filter((path) => path && !path.endsWith("/") && !isToolFile(path));
}

/** For each file, something that any write to it changes. */
async function stampsOf(root: string, paths: string[]): Promise<Map<string, string>> {
  const stampOf = (path: string) =>
    lstat(join(root, path)).then(
      ({ mtimeMs, size }) => `${mtimeMs} ${size}`,
      () => "deleted",
    );
  return new Map(await Promise.all(paths.map(async (path) => [path, await stampOf(path)] as const)));
}

/** Adds these files to the index, and gives all that it then has beyond `head`. */
async function editsBeyond(head: string, root: string, variables: Record<string, string>, paths: string[]) {
  // With `--info-only`, no copy of an untracked file gets into the repository.
  const update = ["-c", "core.splitIndex=false", "update-index", "--add", "--remove", "--replace", "--info-only"];
  if (paths.length && (await gitFed(paths.join("\0"), variables, root, ...update, "-z", "--stdin")) === undefined) {
    return undefined;
  }
  const [diff, unstaged = ""] = await Promise.all([
    gitWith(variables, root, "diff-index", "--cached", ...RAW, head),
    paths.length ? gitWith(variables, root, "diff-files", ...RAW, "--ignore-submodules=untracked") : "",
  ]);
  if (diff === undefined) return undefined;
  const submodules = entriesOf(unstaged).filter(({ mode }) => mode === SUBMODULE_MODE);
  return Object.fromEntries([
    ...entriesOf(diff).map(({ path, blob }) => [path, blob]),
    ...submodules.map(({ path }) => [path, EDITED_SUBMODULE]),
  ]);
}

/** Whether a file says that a tool writes it, as a router's tree does, and has the content that the index recorded. */
async function isGeneratedAgain(root: string, variables: Record<string, string>, path: string): Promise<boolean> {
  const text = await readFile(join(root, path), "utf8").catch(() => "");
  if (!GENERATED.test(text.slice(0, HEADER_CHARS))) return false;
  const [recorded, now] = await Promise.all([
    gitWith(variables, root, "rev-parse", `:0:${path}`),
    git(root, "hash-object", "--", path),
  ]);
  return recorded !== undefined && recorded === now;
}

async function record(root: string, index: string): Promise<Omit<TreeWatch, "end"> | undefined> {
  const variables = { GIT_INDEX_FILE: index };
  const [head, own] = await Promise.all([
    expandCommit(root, "HEAD"),
    gitLine(root, "rev-parse", "--git-path", "index"),
  ]);
  if (!head || !own) return undefined;
  // Git tells by the index's own time which of its entries are too recent to trust.
  await cp(resolve(root, own), index, { preserveTimestamps: true });
  const paths = await unrecorded(root, variables);
  if (!paths) return undefined;
  const before = await stampsOf(root, paths);
  const edits = await editsBeyond(head, root, variables, paths);

  const writtenSince = async () => {
    const since = await unrecorded(root, variables);
    if (!since) return ["the working tree"];
    const now = await stampsOf(root, [...paths, ...since]);
    const written = [...now.keys()].filter((path) => now.get(path) !== before.get(path));
    const isAsBefore = await Promise.all(written.map((path) => isGeneratedAgain(root, variables, path)));
    const changed = written.filter((_, at) => !isAsBefore[at]);
    // A log that the dev server writes to is a note like any other.
    return changed.length === 0 || (await areNotes(root, head, changed)) ? [] : changed;
  };
  return edits && { state: { head, edits }, writtenSince };
}

/**
 * Records the working tree as `git add --all` would, so with line endings and filters applied, in a temporary copy of
 * the index. Undefined where git cannot say, as before the first commit.
 */
export async function watchTree(root: string): Promise<TreeWatch | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "maple-index-")).catch(() => undefined);
  if (!folder) return undefined;
  const end = () => rm(folder, { recursive: true, force: true });
  const recorded = await record(root, join(folder, "index")).catch(() => undefined);
  if (!recorded) await end();
  return recorded && { ...recorded, end };
}

/** Whether a working tree held exactly a commit's code: no more, no less, and nothing in another version. */
export async function holdsCodeOf(root: string, { head, edits }: TreeState, commit: string): Promise<boolean> {
  const diff = await git(root, "diff-tree", "-r", ...RAW, "--end-of-options", head, commit);
  if (diff === undefined) return false;
  const wanted = new Map(entriesOf(diff).map(({ path, blob }) => [path, blob]));
  const held = new Map(Object.entries(edits));
  if ([...wanted].some(([path, blob]) => held.get(path) !== blob)) return false;
  const extra = [...held.keys()].filter((path) => !wanted.has(path));
  return extra.length === 0 || areNotes(root, commit, extra);
}
