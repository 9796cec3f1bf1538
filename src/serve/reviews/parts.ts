import type { BranchPull } from "../../github/index.ts";
import type { Comment } from "../../review/comment.ts";
import { listed } from "../../review/filters.ts";
import { leadingPulls, pullNumbersOf } from "./sorting.ts";

/** One of the reviews that a branch's name has had. */
export interface ReviewPart {
  /** Absent for the comments that are on no pull request. */
  pull?: (Pick<BranchPull, "number"> & Partial<Pick<BranchPull, "url" | "state" | "fork">>) | undefined;
  comments: Comment[];
}

const isOver = ({ pull }: ReviewPart) => pull !== undefined && pull.state !== "open";

/** Every comment of a branch's name, by review. Those that go on come first, and then the latest. */
export function partsOf(comments: readonly Comment[], pulls: readonly BranchPull[]): ReviewPart[] {
  const leading = leadingPulls(pulls);
  const parts = new Map<number | undefined, ReviewPart>();

  function ownersOf(comment: Comment): ReviewPart["pull"][] {
    const numbers = pullNumbersOf(comment, pulls);
    const known = leading.filter(({ line }) => numbers.some((number) => line.includes(number)));
    if (known.length > 0) return known;
    return [numbers[0] === undefined ? undefined : { number: numbers[0] }];
  }

  for (const comment of listed(comments)) {
    for (const pull of ownersOf(comment)) {
      const part = parts.get(pull?.number) ?? { pull, comments: [] };
      part.comments.push(comment);
      parts.set(pull?.number, part);
    }
  }
  return [...parts.values()].sort(
    (a, b) => Number(isOver(a)) - Number(isOver(b)) || (b.pull?.number ?? 0) - (a.pull?.number ?? 0),
  );
}
