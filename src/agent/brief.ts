import type { Anchor } from "../review/anchor.ts";
import type { Comment } from "../review/comment.ts";
import type { Step } from "../review/context.ts";

function briefAnchor({ fingerprint, blob, usedAt, members, ...rest }: Anchor): Anchor {
  return {
    ...rest,
    usedAt: usedAt?.map(({ blob, ...use }) => use),
    members: members?.map((member) => ({ ...member, anchor: briefAnchor(member.anchor) })),
  };
}

/** A comment as a list shows it, without what only a browser or a close look needs. */
export function brief(comment: Comment): Comment {
  const { steps, startUrl, consoleErrors, failedRequests, styles, hovered, box, scroll, ...context } =
    comment.context ?? {};
  return {
    ...comment,
    anchor: comment.anchor && briefAnchor(comment.anchor),
    context: comment.context && context,
  };
}

function briefStep({ anchor, ...step }: Step): Step {
  const { source, selector } = anchor ?? {};
  return { ...step, anchor: source ? { source } : selector ? { selector } : undefined };
}

/** A comment with all that an agent can use. */
export function detailed(comment: Comment): Comment {
  const { context } = comment;
  return { ...brief(comment), context: context && { ...context, steps: context.steps?.map(briefStep) } };
}
