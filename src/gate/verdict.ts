import type { Approval, Comment } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { locationOf, oneLine, sourceOf } from "../review/describe.ts";
import { holdsGate, listed } from "../review/filters.ts";
import { firstLine } from "../review/shorten.ts";

export interface GateInput {
  comments: readonly Comment[];
  approvals?: readonly Approval[] | undefined;
  /** The pull request's head commit. */
  head?: string | undefined;
  requireApproval?: boolean | undefined;
  /** Why the review, or a part of it, could not be read. */
  unreadable?: string | undefined;
  mergeQueue?: boolean | undefined;
  /** @internal The summary then names each comment by its id and its line of code alone. */
  quotesNothing?: boolean | undefined;
}

export interface Verdict {
  conclusion: "clear" | "blocked" | "neutral";
  reason:
    | "no-review"
    | "unreadable"
    | "comments-open"
    | "fix-not-pushed"
    | "awaiting-approval"
    | "no-comments"
    | "all-resolved";
  title: string;
  /** Markdown. */
  summary: string;
  open: number;
  total: number;
}

const MAX_LISTED = 50;

const counted = (count: number) => `${count} review ${count === 1 ? "comment" : "comments"}`;

// Inside a code span nothing is a link, an image or a mention.
const span = (text: string, maxChars: number) => `\`${oneLine(text, maxChars).replaceAll("`", "'") || " "}\``;

const quoted = (comment: Comment) => `- ${span(locationOf(comment), 120)} ${span(firstLine(comment.body), 160)}`;

function named({ id, anchor }: Comment): string {
  const source = sourceOf(anchor);
  return `- ${span(id, 80)}${source ? ` at ${span(source, 120)}` : ""}`;
}

function list(comments: readonly Comment[], { quotesNothing }: GateInput): string {
  const lines = comments.slice(0, MAX_LISTED).map(quotesNothing ? named : quoted);
  if (comments.length > MAX_LISTED) lines.push(`- and ${comments.length - MAX_LISTED} more`);
  return lines.join("\n");
}

/**
 * Decides whether a review lets its pull request merge.
 *
 * @example decideGate({ comments, approvals, head, requireApproval: true }).conclusion
 */
export function decideGate(input: GateInput): Verdict {
  const { approvals = [], head, unreadable } = input;
  const comments = listed(input.comments);
  const holding = comments.filter(holdsGate);
  const verdict = (conclusion: Verdict["conclusion"], reason: Verdict["reason"], title: string, summary: string) => ({
    conclusion,
    reason,
    title,
    summary,
    open: holding.length,
    total: comments.length,
  });

  if (input.mergeQueue) {
    return verdict(
      "neutral",
      "no-review",
      "Nothing to review in the merge queue",
      "The pull request passed this check before it joined the queue.",
    );
  }
  if (unreadable) {
    return verdict(
      "blocked",
      "unreadable",
      "The review could not be read",
      `The merge waits until it can be: ${span(unreadable, 2000)}`,
    );
  }
  if (holding.length > 0) {
    const title = `${counted(holding.length)} of ${comments.length} still open`;
    return verdict("blocked", "comments-open", title, `Resolve these to merge:\n\n${list(holding, input)}`);
  }
  const unpushed = comments.filter(
    ({ status, resolution }) => status === "resolved" && sameCommit(resolution?.unpushedAt, head),
  );
  if (unpushed.length > 0) {
    const title = `The fix for ${counted(unpushed.length)} is not pushed yet`;
    return verdict(
      "blocked",
      "fix-not-pushed",
      title,
      `Push the commits that resolve these:\n\n${list(unpushed, input)}`,
    );
  }
  if (input.requireApproval && !approvals.some(({ commit }) => sameCommit(commit, head))) {
    return verdict(
      "blocked",
      "awaiting-approval",
      "Waiting for a reviewer's approval",
      "Open the preview of the latest commit and press Approve in Maple's panel.",
    );
  }
  if (comments.length === 0) {
    return verdict("clear", "no-comments", "No review comments", "Nobody has commented on the preview.");
  }
  return verdict(
    "clear",
    "all-resolved",
    "All review comments are resolved",
    `Nothing is open among ${counted(comments.length)}.`,
  );
}
