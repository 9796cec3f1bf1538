import type { Comment } from "../../../review/comment.ts";
import { awaitsAnswer, holdsGate, isAdvice } from "../../../review/filters.ts";
import type { CommentProgress } from "../../../review/wire.ts";

interface Filter {
  label: string;
  /** What an empty list says. */
  none: string;
  fits(comment: Comment, progress: CommentProgress | undefined): boolean;
}

export const isOpenAdvice = (comment: Comment) => isAdvice(comment) && comment.status !== "resolved";

/** Open, advice and resolved add up to all. The other two say whose turn it is. */
export const FILTERS = {
  open: { label: "Open", none: "No comment is open.", fits: holdsGate },
  question: { label: "Needs an answer", none: "No agent is waiting for an answer.", fits: awaitsAnswer },
  held: {
    label: "Waiting to be sent",
    none: "No guest’s words are waiting to be sent to an agent.",
    fits: (_comment, progress) => progress?.held !== undefined,
  },
  advice: { label: "Advice", none: "No advice from a check is waiting.", fits: isOpenAdvice },
  resolved: { label: "Resolved", none: "No comment is resolved.", fits: ({ status }) => status === "resolved" },
  all: { label: "All", none: "There are no comments.", fits: () => true },
} satisfies Record<string, Filter>;

export type FilterName = keyof typeof FILTERS;
