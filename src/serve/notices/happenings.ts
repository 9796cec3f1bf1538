import { createHash } from "node:crypto";
import type { Author, Comment } from "../../review/comment.ts";
import { holdsGate, isAdvice, isByLint } from "../../review/filters.ts";
import { isTrusted } from "../../review/trusted.ts";
import type { ReviewPart } from "../reviews/parts.ts";
import type { TeamReviews } from "../reviews/reviews.ts";
import type { Project } from "../storage/registry.ts";
import type { Happening, Topic } from "./entries.ts";
import { heldAgainAt, isSettled, reopeningsOf } from "./standing.ts";

/** A happening with what a message says of it, which is never stored. */
export interface Occurrence {
  happening: Happening;
  author: Author | undefined;
  words: string;
}

const A_GUEST: Author = { id: "", name: "A guest", provenance: "guest" };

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
  for (const reply of comment.replies ?? []) {
    const { author, needsAnswer, createdAt, body } = reply;
    if (!author.agent) add("comment.replied", createdAt, author, body);
    else if (needsAnswer && !isSettled(comment, reply)) add("agent.asked", createdAt, author, body);
  }
  for (const { at, by } of reopeningsOf(comment, fromMs)) add("comment.reopened", at, by);
  // Which guest it was is not stored. The words are their author's to edit, and a member's pin is any guest's to move.
  add("comment.edited", heldAgainAt(comment), isTrusted(comment.author) ? A_GUEST : comment.author, comment.body);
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
