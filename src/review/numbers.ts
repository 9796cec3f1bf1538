import type { Comment } from "./comment.ts";

const isNumber = (number: number | undefined): number is number => Number.isSafeInteger(number) && Number(number) > 0;

/**
 * A review's comments, each with the number that people call it by. A new comment stores its own. One that has none,
 * or that took an older one's because they were posted at the same instant, gets the lowest that is free. Deleted
 * comments stay on record and keep theirs, so no number ever changes hands.
 */
export function numbered(comments: readonly Comment[]): Comment[] {
  const owners = new Map<number, Comment>();
  for (const comment of comments) {
    if (isNumber(comment.number) && !owners.has(comment.number)) owners.set(comment.number, comment);
  }
  let free = 0;
  return comments.map((comment) => {
    if (owners.get(comment.number ?? 0) === comment) return comment;
    do free++;
    while (owners.has(free));
    return { ...comment, number: free };
  });
}

export function nextNumber(comments: readonly Comment[]): number {
  return numbered(comments).reduce((highest, { number = 0 }) => Math.max(highest, number), 0) + 1;
}

/** Comments that join a review. Each keeps its number where that is free, and the others get the next ones. */
export function numberedBeside(present: readonly Comment[], joining: readonly Comment[]): Comment[] {
  const [staying, added] = [numbered(present), numbered(joining)];
  const taken = new Set(staying.map(({ number }) => number));
  let next = Math.max(nextNumber(staying), nextNumber(added));
  return added.map((comment) => (taken.has(comment.number) ? { ...comment, number: next++ } : comment));
}

/** The number in a name such as `4` or `#4`. Undefined for an id. */
export function numberIn(name: string): number | undefined {
  return Number(/^#?([1-9]\d{0,8})$/.exec(name.trim())?.[1]) || undefined;
}
