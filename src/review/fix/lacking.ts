import type { Comment } from "../comment.ts";
import { sameCommit } from "../commit.ts";
import { type FileView, type Presence, presenceIn } from "./presence.ts";
import type { Fix, FixedFile } from "./schema.ts";

/** A pull request's code, as far as a token may see it. */
export interface PullContent {
  /** A fixed file as the pull request's diff shows it, under whatever name it has now. */
  inDiff(file: FixedFile): Promise<FileView>;
  /** The whole of it. Undefined where that may not be read. */
  atHead(file: FixedFile): Promise<FileView | undefined>;
  commits(): Promise<{ sha: string; origin: string }[]>;
}

/** The fix that the gate looks for. A resolve has none if a person settled it, or an earlier Maple stored it. */
export function judgedFix({ status, withdrawn, resolution }: Comment): Fix | undefined {
  const fix = status === "resolved" && !withdrawn ? resolution?.fix : undefined;
  return fix && resolution?.sha.startsWith(fix.commit) ? fix : undefined;
}

const filesAt = (path: string, comments: readonly Comment[]) =>
  comments.flatMap((comment) => judgedFix(comment)?.files?.filter((file) => file.path === path) ?? []);

/** A fixed file without what later fixes have undone on purpose. Undefined if that is all of it. */
function withoutUndone(file: FixedFile, undone: readonly string[]): FixedFile | undefined {
  const spots = file.spots?.filter((spot) => !undone.includes(spot.new));
  const isAll = file.spots?.length ? !spots?.length : undone.includes(file.to ?? "");
  return isAll ? undefined : { ...file, spots };
}

async function isThere(comment: Comment, fix: Fix, all: readonly Comment[], pull: PullContent): Promise<boolean> {
  const { sha, at = "", uncommitted } = comment.resolution ?? {};
  const later = all.filter(({ resolution }) => resolution && resolution.sha !== sha && resolution.at > at);
  const undone = later.flatMap((each) => judgedFix(each)?.undoes ?? []);

  const found = new Set<Presence>(fix.files ? [] : ["unclear"]);
  for (const fixed of fix.files ?? []) {
    const file = withoutUndone(fixed, undone);
    if (!file) continue;
    const diff = await pull.inDiff(file);
    let spots = presenceIn(file, diff);
    const whole = spots.every((presence) => presence === "kept") ? undefined : await pull.atHead(file);
    if (whole) spots = presenceIn(file, whole);
    // Where none of the file can be seen, its commit says nothing about a revert.
    const isUnseen = !whole && !diff.baseMarks && !!file.spots?.length && spots.includes("unclear");
    if (isUnseen || spots.includes("missing")) return false;
    // A later fix, which is judged in its turn, may have rewritten what this one wrote.
    const isBuiltOn =
      filesAt(file.path, all).some(({ from }) => from === file.to) || filesAt(file.path, later).length > 0;
    for (const presence of spots) if (presence === "kept" || !isBuiltOn) found.add(presence);
  }
  if (found.has("kept") || !found.has("unclear")) return true;
  // Later work may change a fix, but the same lines changed by somebody who never had it are no fix.
  if (uncommitted) return false;
  return (await pull.commits()).some((commit) => sameCommit(commit.sha, sha) || commit.origin === fix.origin);
}

/** The ids of the resolved comments whose fix a pull request does not have. */
export async function lackingFixes(comments: readonly Comment[], pull: PullContent): Promise<string[]> {
  const lacking: string[] = [];
  // One at a time, as GitHub asks.
  for (const comment of comments) {
    const fix = judgedFix(comment);
    if (fix && !(await isThere(comment, fix, comments, pull))) lacking.push(comment.id);
  }
  return lacking;
}
