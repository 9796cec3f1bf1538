import type { Approval, Comment } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { locationOf, oneLine, sourceOf } from "../review/describe.ts";
import { holdsGate, listed } from "../review/filters.ts";
import { judgedFix } from "../review/fix/lacking.ts";
import { firstLine } from "../review/shorten.ts";

export interface GateInput {
  comments: readonly Comment[];
  approvals?: readonly Approval[] | undefined;
  /** The pull request's head commit. */
  head?: string | undefined;
  /** The ids of the resolved comments whose fix the head lacks. Without this, only `unpushedAt` is known of that. */
  lackingFix?: readonly string[] | undefined;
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

const IF_REPLACED =
  "Push each fix, or put it back if a revert, a merge or a forced push took it away. If one was replaced on purpose, resolve its comment again, or settle it in Maple's panel or with `maple resolve <number> --by-hand`.";

const counted = (count: number) => `${count} review ${count === 1 ? "comment" : "comments"}`;

// Inside a code span nothing is a link, an image or a mention.
const span = (text: string, maxChars: number) => `\`${oneLine(text, maxChars).replaceAll("`", "'") || " "}\``;

// Not "#4", which GitHub would link to an issue.
const numberOf = ({ number }: Comment) => (number ? `Comment ${number}: ` : "");

const quoted = (comment: Comment) =>
  `- ${numberOf(comment)}${span(locationOf(comment), 120)} ${span(firstLine(comment.body), 160)}`;

function named(comment: Comment): string {
  const source = sourceOf(comment.anchor);
  return `- ${numberOf(comment)}${span(comment.id, 80)}${source ? ` at ${span(source, 120)}` : ""}`;
}

function resolvedIn({ status, resolution }: Comment): string {
  if (status !== "resolved" || !resolution) return "";
  return resolution.uncommitted
    ? ", resolved before it was committed"
    : `, resolved in ${span(resolution.sha.slice(0, 7), 7)}`;
}

function list(comments: readonly Comment[], { quotesNothing }: GateInput): string {
  const lines = comments
    .slice(0, MAX_LISTED)
    .map((each) => (quotesNothing ? named(each) : quoted(each)) + resolvedIn(each));
  if (comments.length > MAX_LISTED) lines.push(`- and ${comments.length - MAX_LISTED} more`);
  return lines.join("\n");
}

/** The resolved comments that hold the gate, because the head does not have their fix. */
export function withoutFix({ comments, head, lackingFix }: GateInput): Comment[] {
  return listed(comments).filter((comment) => {
    if (lackingFix && judgedFix(comment)) return lackingFix.includes(comment.id);
    return comment.status === "resolved" && sameCommit(comment.resolution?.unpushedAt, head);
  });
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
  const unfixed = withoutFix(input);
  if (unfixed.length > 0) {
    const title = `The fix for ${counted(unfixed.length)} is not in the pull request`;
    const summary = `These are resolved, but their fix is missing:\n\n${list(unfixed, input)}\n\n${IF_REPLACED}`;
    return verdict("blocked", "fix-not-pushed", title, summary);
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
  // Whatever is unresolved here holds nothing, so it is a check's.
  const findings = comments.filter(({ status }) => status !== "resolved").length;
  if (findings > 0) {
    const summary = `What a check found, in ${counted(findings)}, holds the merge only if a reviewer presses "Fix this".`;
    return verdict("clear", "all-resolved", "No review comment holds the merge", summary);
  }
  return verdict(
    "clear",
    "all-resolved",
    "All review comments are resolved",
    `Nothing is open among ${counted(comments.length)}.`,
  );
}
