import { holdsGate } from "../../review/filters.ts";
import type { ReviewPart } from "../reviews/parts.ts";
import type { TeamReviews } from "../reviews/reviews.ts";
import type { Project } from "../storage/registry.ts";
import type { BranchMark, Happening } from "./entries.ts";
import { isAllResolved, keyOf, occurrencesOf, resolvedIn } from "./happenings.ts";

export interface BranchNews {
  mark: BranchMark;
  fresh: Happening[];
}

interface Reading {
  reviews: TeamReviews;
  project: Project;
  horizonMs: number;
  /** The times that count in place of their own, by key. */
  redated: ReadonlyMap<string, string>;
}

function happeningsIn({ comments }: ReviewPart, fromMs: number, redated: Reading["redated"]): Happening[] {
  return comments
    .flatMap((comment) => occurrencesOf(comment, redated.size > 0 ? 0 : fromMs))
    .map(({ happening }) => ({ ...happening, at: redated.get(happening.key) ?? happening.at }))
    .filter(({ at }) => Date.parse(at) >= fromMs);
}

/** "All resolved" follows the last resolve, or else the deletion of the last open comment. */
function allResolved(branch: string, part: ReviewPart, comment: string, resolve: Happening | undefined): Happening {
  const pullRequest = part.pull?.number;
  const { at = new Date().toISOString(), by } = resolve ?? {};
  const topic = "review.resolved";
  return { key: keyOf(branch, pullRequest, topic, at), topic, at, branch, pullRequest, comment, by };
}

/** Compares a branch's reviews with its mark. */
export async function readBranch(reading: Reading, before: BranchMark): Promise<BranchNews> {
  const { reviews, project } = reading;
  const { branch } = before;
  const fromMs = before.heldAtMs ?? reading.horizonMs;
  const { parts, unreadable } = await reviews.allOf(project, branch);
  const told = new Set(before.keys);
  const keys = new Set(unreadable ? before.keys : []);
  const unfinished = new Set(unreadable ? before.unfinished : []);
  // By key, since a comment can be in the reviews of several pull requests.
  const fresh = new Map<string, Happening>();
  let latestMs = Date.now();

  for (const part of parts) {
    let lastResolve: Happening | undefined;
    for (const happening of happeningsIn(part, fromMs, reading.redated)) {
      const { key, topic, at } = happening;
      keys.add(key);
      latestMs = Math.max(latestMs, Date.parse(at));
      if (told.has(key)) continue;
      if (!fresh.has(key)) fresh.set(key, { ...happening, pullRequest: part.pull?.number });
      if (topic === "comment.resolved" && at >= (lastResolve?.at ?? "")) lastResolve = happening;
    }
    const comment = lastResolve?.comment ?? resolvedIn(part).at(-1)?.id;
    if (!comment) continue;
    const isAwaited = lastResolve || part.comments.some(({ id }) => before.unfinished.includes(id));
    if (!isAwaited && !part.comments.some(holdsGate)) continue;
    if (unreadable || !(await isAllResolved(reviews, project, branch, part))) unfinished.add(comment);
    else {
      const happening = allResolved(branch, part, comment, lastResolve);
      fresh.set(happening.key, happening);
    }
  }
  const heldAtMs = unreadable ? fromMs : undefined;
  const mark = { branch, stamp: before.stamp, keys: [...keys], unfinished: [...unfinished], latestMs, heldAtMs };
  return { mark, fresh: [...fresh.values()] };
}
