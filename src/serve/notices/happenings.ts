import { createHash } from "node:crypto";
import type { Author, Comment } from "../../review/comment.ts";
import { holdsGate, isAdvice, isByLint } from "../../review/filters.ts";
import type { ReviewPart } from "../reviews/parts.ts";
import type { TeamReviews } from "../reviews/reviews.ts";
import type { Project } from "../storage/registry.ts";
import type { Happening, Topic } from "./entries.ts";

/** A happening with what a message says of it, which is never stored. */
export interface Occurrence {
  happening: Happening;
  author: Author | undefined;
  words: string;
}

export const keyOf = (...parts: unknown[]) =>
  createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 11);

/** What has happened to a comment from `fromMs` on, as far as it still holds. */
export function occurrencesOf(comment: Comment, fromMs: number): Occurrence[] {
  if (comment.withdrawn || isAdvice(comment)) return [];
  const { id, branch, resolution } = comment;
  const found: Occurrence[] = [];

  function add(topic: Topic, at: string | undefined, author: Author | undefined, words = ""): void {
    if (!at || !(Date.parse(at) >= fromMs)) return;
    const by = author?.agent ? undefined : author?.id;
    found.push({ happening: { key: keyOf(branch, id, topic, at), topic, at, branch, comment: id, by }, author, words });
  }

  if (!isByLint(comment)) add("comment.created", comment.createdAt, comment.author, comment.body);
  for (const { author, needsAnswer, createdAt, body } of comment.replies ?? []) {
    if (author.agent && needsAnswer) add("agent.asked", createdAt, author, body);
  }
  if (comment.status === "resolved") add("comment.resolved", resolution?.at, resolution?.by, resolution?.note);
  return found;
}

/** The comments that held the gate, and no longer do. */
export const resolvedIn = ({ comments }: ReviewPart) =>
  comments.filter((comment) => comment.status === "resolved" && !isAdvice(comment));

/** It is read as the gate reads it too, since comments can carry over from the name's other reviews. */
export async function isAllResolved(reviews: TeamReviews, project: Project, branch: string, part: ReviewPart) {
  if (part.comments.some(holdsGate)) return false;
  const { comments, unreadable } = await reviews.storeOf(project, part.pull?.number).read(branch);
  return !unreadable && !comments.some(holdsGate);
}
