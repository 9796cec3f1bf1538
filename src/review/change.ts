import { awaitsPicture, withAfterPicture } from "./after-picture.ts";
import type { Anchor } from "./anchor.ts";
import type { Approval, Attachment, Author, Comment, Resolution, Review } from "./comment.ts";
import { attachmentsBeyond } from "./comment.ts";
import { MapleError } from "./error.ts";
import { assertCommentFits, assertText } from "./fits.ts";
import { sameWords } from "./merge.ts";
import type { Status } from "./status.ts";

/** What a reviewer's browser may say about a new comment. */
export type Draft = Pick<Comment, "body" | "anchor" | "context" | "commit" | "label" | "attachments">;

/** A `seed` is 12 hex digits from which an id is made, so a repeated change adds nothing twice. */
export type Action =
  | { type: "post"; seed: string; draft: Draft }
  | { type: "reply"; id: string; seed: string; body: string; needsAnswer?: boolean }
  | { type: "resolve"; id: string; resolution: Pick<Resolution, "sha" | "note" | "attachments" | "unpushedAt"> }
  /** Adds the "after" picture to the resolve that was made at `resolvedAt`, if that still stands and has none. */
  | { type: "illustrate"; id: string; resolvedAt: string; attachment: Attachment }
  | { type: "mark"; id: string; status: Exclude<Status, "resolved"> }
  | { type: "edit"; id: string; body: string }
  | { type: "repin"; id: string; anchor: Anchor }
  | { type: "withdraw"; id: string }
  | { type: "approve"; seed: string; commit: string; note?: string }
  | { type: "unapprove"; id: string };

/** Plain data, with its time and author, so that a store can queue, send or repeat it. */
export type Change = Action & { by: Author; at: string };

/** How a store names new records. */
export interface Naming {
  branch: string;
  commentId(seed: string): string;
  approvalId(seed: string): string;
}

/** The ids of the file store and of PostgreSQL. They are alike, so that a review can move between the two. */
export function localNaming(branch: string): Naming {
  return { branch, commentId: (seed) => `loc_${seed}`, approvalId: (seed) => `app_${seed}` };
}

/** The records that the changes were about, as they now stand, each once. */
export interface Applied extends Review {
  /** The whole review afterwards. Records that did not change keep their identity. */
  review: Review;
  /** The pictures that those comments had before, and have no longer. Absent if there are none. */
  dropped?: Attachment[];
}

type CommentChange = Exclude<Change, { type: "post" | "approve" | "unapprove" | "illustrate" }>;

function assertAuthor(record: Comment | Approval, by: Author, verb: string): void {
  if (record.author?.id === by.id) return;
  throw new MapleError("not_the_author", {
    kind: "forbidden",
    problem: `Only its author can ${verb} ${record.id}, so it is unchanged.`,
    fix: "Reply to it instead.",
  });
}

export function notFound(id: string): MapleError {
  return new MapleError("not_found", {
    kind: "not_found",
    problem: `There is no ${JSON.stringify(id.slice(0, 80))} in this review; it may have been deleted.`,
    fix: "List the comments again for current ids.",
  });
}

/** Nobody knows any longer which words were blurred, so a new pin for such a comment brings none of the page's. */
function withoutQuotes({ quote, selection, fingerprint, members, ...rungs }: Anchor): Anchor {
  return { ...rungs, ...(members && { members: members.map(({ anchor }) => ({ anchor: withoutQuotes(anchor) })) }) };
}

function changeComment(comment: Comment, change: CommentChange): Comment {
  const { by, at } = change;
  const touched = by.agent ? comment : { ...comment, changedAt: at };
  const revision = (comment.revision ?? 0) + 1;
  switch (change.type) {
    case "reply": {
      const id = `r_${change.seed}`;
      const replies = comment.replies ?? [];
      if (replies.some((reply) => reply.id === id)) return comment;
      assertText(change.body, "reply");
      const asks = change.needsAnswer ? { needsAnswer: true } : {};
      return { ...touched, replies: [...replies, { id, author: by, body: change.body, createdAt: at, ...asks }] };
    }
    case "resolve": {
      const { sha, note, attachments, unpushedAt, ...unknown } = comment.resolution ?? {};
      if (change.resolution.note) assertText(change.resolution.note, "note");
      return { ...comment, status: "resolved", resolution: { ...unknown, ...change.resolution, at, by }, revision };
    }
    case "mark":
      if (change.status === comment.status) return comment;
      return { ...(change.status === "orphaned" ? comment : touched), status: change.status, revision };
    case "edit":
      assertAuthor(comment, by, "edit");
      if (change.body === comment.body) return comment;
      assertText(change.body, "comment");
      return assertCommentFits({ ...touched, body: change.body, revision });
    case "repin": {
      // These would send an agent to the code of the element that the pin has left.
      const { element, column, beside, background, rules, variables, ...context } = comment.context ?? {};
      const moved = change.anchor.selector !== comment.anchor?.selector && comment.context && { context };
      const anchor = comment.context?.screenshot === "blurred" ? withoutQuotes(change.anchor) : change.anchor;
      return assertCommentFits({ ...touched, ...moved, anchor, status: "open", revision });
    }
    case "withdraw": {
      assertAuthor(comment, by, "delete");
      const { replies, attachments, label, resolution, ...rest } = comment;
      // That it was resolved stays on record, without the fix's note and picture.
      const resolved = resolution && { resolution: { sha: resolution.sha, at: resolution.at } };
      return { ...rest, ...resolved, body: "", status: "resolved", anchor: {}, context: {}, withdrawn: true, revision };
    }
  }
}

function newComment(id: string, branch: string, { draft, by, at }: Change & { type: "post" }): Comment {
  assertText(draft.body, "comment");
  const { body, commit, label, attachments, anchor = {}, context = {} } = draft;
  return assertCommentFits({
    id,
    branch,
    ...(commit ? { commit } : {}),
    ...(label ? { label } : {}),
    body,
    status: "open",
    createdAt: at,
    changedAt: at,
    author: by,
    anchor,
    context,
    ...(attachments?.length ? { attachments } : {}),
  });
}

/** A draft that is sent again after a lost answer. Its author may have blurred or dropped something in between. */
function resend(comment: Comment, { draft, by, at }: Change & { type: "post" }): Comment {
  if (comment.withdrawn || comment.author?.id !== by.id) return comment;
  const { anchor = {}, context = {}, attachments } = draft;
  const { attachments: earlier, ...rest } = comment;
  const resent = { ...rest, anchor, context, ...(attachments?.length ? { attachments } : {}) };
  if (sameWords(comment, resent)) return comment;
  return assertCommentFits({ ...resent, changedAt: at, revision: (comment.revision ?? 0) + 1 });
}

/** Applies all of the changes, or throws and applies none. Every store's writes go through here. */
export function applyChanges(before: Review, changes: readonly Change[], naming: Naming): Applied {
  const { branch } = naming;
  const review = { comments: [...before.comments], approvals: [...before.approvals] };
  const touched = { comments: new Map<string, Comment>(), approvals: new Map<string, Approval>() };
  const dropped: Attachment[] = [];

  function upsert<T extends Comment | Approval>(all: T[], out: Map<string, T>, id: string, next: (old?: T) => T) {
    const index = all.findIndex((record) => record.id === id && record.branch === branch);
    const record = next(all[index]);
    all[index < 0 ? all.length : index] = record;
    out.set(id, record);
  }

  function noteDropped(old: Comment, changed: Comment): Comment {
    dropped.push(...attachmentsBeyond([old], [changed]));
    return changed;
  }

  for (const change of changes) {
    if (change.type === "post") {
      const id = naming.commentId(change.seed);
      upsert(review.comments, touched.comments, id, (old) =>
        old ? noteDropped(old, resend(old, change)) : newComment(id, branch, change),
      );
    } else if (change.type === "approve") {
      const id = naming.approvalId(change.seed);
      const { commit, note, by, at } = change;
      if (note) assertText(note, "note");
      const approval = { id, branch, commit, author: by, at, ...(note ? { note } : {}) };
      upsert(review.approvals, touched.approvals, id, (old) => old ?? approval);
    } else if (change.type === "unapprove") {
      upsert(review.approvals, touched.approvals, change.id, (old) => {
        if (!old) throw notFound(change.id);
        assertAuthor(old, change.by, "withdraw");
        return old.commit ? { ...old, commit: "" } : old;
      });
    } else if (change.type === "illustrate") {
      upsert(review.comments, touched.comments, change.id, (old) => {
        if (!old) throw notFound(change.id);
        if (awaitsPicture(old, change.resolvedAt)) return withAfterPicture(old, change.attachment);
        dropped.push(change.attachment);
        return old;
      });
    } else {
      upsert(review.comments, touched.comments, change.id, (old) => {
        if (old?.withdrawn && change.type === "withdraw") return old;
        if (!old || old.withdrawn) throw notFound(change.id);
        return noteDropped(old, changeComment(old, change));
      });
    }
  }
  const records = { comments: [...touched.comments.values()], approvals: [...touched.approvals.values()] };
  return { review, ...records, ...(dropped.length > 0 && { dropped }) };
}
