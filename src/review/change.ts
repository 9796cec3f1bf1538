import { awaitsPicture, withAfterPicture } from "./after-picture.ts";
import { assertAuthor, type CommentAction, changeComment, rewritten } from "./change-comment.ts";
import type { Approval, Attachment, Author, Comment, Review } from "./comment.ts";
import { attachmentsBeyond } from "./comment.ts";
import { draftMarkOf } from "./draft-mark.ts";
import { MapleError } from "./error.ts";
import { assertCommentFits, assertText } from "./fits.ts";
import { sameWords } from "./merge.ts";
import { nextNumber, numbered } from "./numbers.ts";
import { assertSuggestions } from "./suggestion/assert.ts";
import type { SuggestionCheck } from "./suggestion/schema.ts";
import { describeSuggestions } from "./suggestion/wording.ts";
import { isWholePage } from "./whole-page.ts";

/** What a reviewer's browser may say about a new comment. */
export type Draft = Pick<Comment, "body" | "anchor" | "context" | "suggestions" | "commit" | "label" | "attachments">;

/** A `seed` is 12 hex digits from which an id is made, so a repeated change adds nothing twice. */
export type Action =
  | CommentAction
  | { type: "post"; seed: string; draft: Draft; pullRequests?: number[] }
  /** Adds the "after" picture to the resolve that was made at `resolvedAt`, if that still stands and has none. */
  | { type: "illustrate"; id: string; resolvedAt: string; attachment: Attachment; check?: SuggestionCheck }
  | { type: "approve"; seed: string; commit: string; note?: string; pullRequests?: number[] }
  | { type: "unapprove"; id: string };

/** Plain data, with its time and author, so that a store can queue, send or repeat it. */
export type Change = Action & { by: Author; at: string };

/** How a store names new records. */
export interface Naming {
  branch: string;
  commentId(seed: string): string;
  approvalId(seed: string): string;
  /** Set by a store that passes only a part of the review: how many comments the whole has. */
  commentCount?: number;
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

export function notFound(id: string): MapleError {
  return new MapleError("not_found", {
    kind: "not_found",
    problem: `There is no ${JSON.stringify(id.slice(0, 80))} in this review; it may have been deleted.`,
    fix: "List the comments again for current ids.",
  });
}

/** The words of a draft that may be stored. One with a suggestion needs none, and gets a sentence that any reader shows. */
function wordsFor(draft: Draft): string {
  assertSuggestions(draft.suggestions ?? [], !isWholePage(draft.anchor));
  const body = draft.body.trim() ? draft.body : describeSuggestions(draft);
  assertText(body, "comment");
  return body;
}

function newComment(
  name: Pick<Comment, "id" | "number" | "branch">,
  { draft, pullRequests, by, at }: Change & { type: "post" },
): Comment {
  const body = wordsFor(draft);
  const { commit, label, attachments, suggestions, anchor = {}, context = {} } = draft;
  return assertCommentFits({
    ...name,
    ...(pullRequests && { pullRequests }),
    ...(commit ? { commit } : {}),
    ...(label ? { label } : {}),
    body,
    status: "open",
    createdAt: at,
    changedAt: at,
    author: by,
    anchor,
    context,
    ...(suggestions?.length ? { suggestions } : {}),
    ...(attachments?.length ? { attachments } : {}),
  });
}

/**
 * A draft that is sent again after a lost answer. Its author may have blurred or dropped something in between, so an
 * earlier version that arrives late changes nothing. Only a later version replaces the words, which may have been edited.
 */
function resend(comment: Comment, { draft, by, at }: Change & { type: "post" }): Comment {
  if (comment.withdrawn || comment.author?.id !== by.id) return comment;
  const ahead = (draftMarkOf(draft)?.version ?? 0) - (draftMarkOf(comment)?.version ?? 0);
  if (ahead < 0) return comment;
  const { anchor = {}, context = {}, attachments, suggestions } = draft;
  const words = wordsFor(draft);
  // A sentence that Maple wrote may quote what has since been blurred.
  const keepsWords = ahead === 0 && comment.body !== describeSuggestions(comment);
  const { attachments: earlierPictures, suggestions: earlierSuggestions, ...rest } = comment;
  const resent = {
    ...rest,
    body: keepsWords ? comment.body : words,
    anchor,
    context,
    ...(suggestions?.length ? { suggestions } : {}),
    ...(attachments?.length ? { attachments } : {}),
  };
  if (sameWords(comment, resent)) return comment;
  return assertCommentFits(rewritten({ ...resent, changedAt: at }, { by, at }));
}

/** Applies all of the changes, or throws and applies none. Every store's writes go through here. */
export function applyChanges(before: Review, changes: readonly Change[], naming: Naming): Applied {
  const { branch } = naming;
  const review = { comments: [...before.comments], approvals: [...before.approvals] };
  const touched = { comments: new Map<string, Comment>(), approvals: new Map<string, Approval>() };
  const dropped: Attachment[] = [];

  // Two branches can share a file.
  const ours = () => review.comments.filter((comment) => comment.branch === branch);

  const newNumber = () => Math.max(nextNumber(ours()), (naming.commentCount ?? 0) + 1);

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
        old ? noteDropped(old, resend(old, change)) : newComment({ id, number: newNumber(), branch }, change),
      );
    } else if (change.type === "approve") {
      const id = naming.approvalId(change.seed);
      const { commit, note, pullRequests, by, at } = change;
      if (note) assertText(note, "note");
      const approval = {
        id,
        branch,
        ...(pullRequests && { pullRequests }),
        commit,
        author: by,
        at,
        ...(note ? { note } : {}),
      };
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
        if (awaitsPicture(old, change.resolvedAt)) return withAfterPicture(old, change.attachment, change.check);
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
  const withNumbers = new Map(numbered(ours()).map((comment) => [comment.id, comment]));
  const comments = [...touched.comments].map(([id, comment]) => withNumbers.get(id) ?? comment);
  const records = { comments, approvals: [...touched.approvals.values()] };
  return { review, ...records, ...(dropped.length > 0 && { dropped }) };
}
