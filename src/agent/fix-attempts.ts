import { viewAt } from "../git/fix-of.ts";
import type { Comment } from "../review/comment.ts";
import { judgedFix } from "../review/fix/lacking.ts";
import { presenceIn, presenceOfSpot } from "../review/fix/presence.ts";
import type { FixedFile } from "../review/fix/schema.ts";
import { statusChangesOf } from "../review/history.ts";

// How a comment's new commit bears on its earlier attempts.

const MAX_UNDONE = 20;

/** What the commit still has of the resolve that stands, which it only completes. */
export async function keptOfLastAttempt(root: string, sha: string, comment: Comment): Promise<FixedFile[]> {
  const kept: FixedFile[] = [];
  for (const file of comment.resolution?.sha === sha ? [] : (judgedFix(comment)?.files ?? [])) {
    const view = await viewAt(root, sha, file.path);
    const spots = file.spots?.filter((spot) => presenceOfSpot(spot, view) === "kept") ?? [];
    if (spots.length > 0) kept.push({ ...file, spots });
  }
  return kept;
}

/** The parts of a fix that a commit lacks. None if it lacks them all, since that loses the fix. */
async function partsUndone(root: string, sha: string, files: readonly FixedFile[]): Promise<string[]> {
  const undone: string[] = [];
  let keepsSome = false;
  for (const file of files) {
    const view = await viewAt(root, sha, file.path);
    const parts = file.spots?.length
      ? file.spots.map((spot) => ({ name: spot.new, presence: presenceOfSpot(spot, view) }))
      : [{ name: file.to ?? "", presence: presenceIn(file, view)[0] }];
    keepsSome ||= parts.some(({ presence }) => presence === "kept");
    undone.push(...parts.filter(({ presence }) => presence === "missing").map(({ name }) => name));
  }
  return keepsSome ? undone : [];
}

/**
 * One commit often fixes several comments. Where one of those is fixed again, undoing its part of that commit is meant,
 * and must not hold the gate for the others.
 */
export async function undoneOfShared(root: string, sha: string, comment: Comment, review: readonly Comment[]) {
  const attempts = statusChangesOf(comment).flatMap((change) => (change.status === "resolved" ? change.sha : []));
  const undone = new Set<string>();
  for (const other of review) {
    if (other.id === comment.id || !attempts.includes(other.resolution?.sha)) continue;
    for (const part of await partsUndone(root, sha, judgedFix(other)?.files ?? [])) undone.add(part);
  }
  return [...undone].slice(0, MAX_UNDONE);
}
