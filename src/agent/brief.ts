import type { Anchor } from "../review/anchor.ts";
import type { Comment, Reply, Resolution } from "../review/comment.ts";
import type { CommentContext, Step } from "../review/context.ts";
import type { Suggestion } from "../review/suggestion/schema.ts";

function briefAnchor({ fingerprint, rowWords, blob, place, definedAt, usedAt, members, ...rest }: Anchor): Anchor {
  return {
    ...rest,
    // What holds a region may begin with other rows than it covers.
    quote: members?.length ? undefined : rest.quote,
    place: place && { source: place.source, name: place.name },
    members: members?.map((member) => ({ ...member, anchor: briefAnchor(member.anchor) })),
  };
}

const briefSuggestion = ({ anchor, rules, ...rest }: Suggestion): Suggestion => ({
  anchor: anchor && briefAnchor(anchor),
  ...rest,
});

/** Without what only a replay needs, and what the context's answer gives in a better form. */
function usable({
  scroll,
  element,
  column,
  beside,
  rules,
  variables,
  preferences,
  hatched,
  draft,
  finding,
  ...context
}: CommentContext): CommentContext {
  return context;
}

/** Without the hashes that only the gate reads. */
function briefResolution({ fix, ...resolution }: Resolution): Resolution {
  return resolution;
}

const briefReply = ({ changedBefore, ...reply }: Reply): Reply => reply;

/** A comment as a list shows it, without what only a browser or a close look needs. */
export function brief({ sent, guestEdit, ...comment }: Comment): Comment {
  const { app, shown, steps, startUrl, consoleErrors, failedRequests, styles, background, hovered, box, ...context } =
    usable(comment.context ?? {});
  return {
    ...comment,
    ...(comment.replies && { replies: comment.replies.map(briefReply) }),
    anchor: comment.anchor && briefAnchor(comment.anchor),
    suggestions: comment.suggestions?.map(briefSuggestion),
    // Most repositories have one app, at their root.
    context: comment.context && (app && app !== "." ? { ...context, app } : context),
    resolution: comment.resolution && briefResolution(comment.resolution),
  };
}

function briefStep({ anchor, identity: _, ...step }: Step): Step {
  return step.label || !anchor?.selector ? step : { ...step, anchor: { selector: anchor.selector } };
}

/** The fonts to fall back on are a long list that no complaint is about. */
function briefStyles(styles: Record<string, string>): Record<string, string> {
  const family = styles["font-family"];
  return family ? { ...styles, "font-family": family.replace(/,.*/, ", …") } : styles;
}

/** A comment beside its code: all that an agent can use, and none of the store's bookkeeping. */
export function detailed({ changedAt, revision, sent, guestEdit, ...comment }: Comment): Comment {
  const { anchor, context } = comment;
  return {
    ...comment,
    ...(comment.replies && { replies: comment.replies.map(briefReply) }),
    anchor: anchor && briefAnchor(anchor),
    suggestions: comment.suggestions?.map(briefSuggestion),
    resolution: comment.resolution && briefResolution(comment.resolution),
    context: context && {
      ...usable(context),
      styles: context.styles && briefStyles(context.styles),
      steps: context.steps?.map(briefStep),
    },
  };
}
