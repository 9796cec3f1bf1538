import type { Comment } from "./comment.ts";
import { MapleError } from "./error.ts";
import { MAX_COMMENT_JSON_CHARS, MAX_TEXT_CHARS } from "./limits.ts";

// Not toLocaleString: loading ICU's number formats would slow the hook's start.
const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export function assertText(text: string, what: "comment" | "reply" | "note"): void {
  if (!text.trim()) {
    throw new MapleError("empty_text", {
      kind: "invalid",
      problem: `The ${what} is empty, so it was not saved.`,
      fix: "Write a few words, then send it again.",
    });
  }
  if (text.length > MAX_TEXT_CHARS) {
    throw new MapleError("text_too_long", {
      kind: "too_large",
      problem: `The ${what} has ${grouped(text.length)} characters, over the limit of ${grouped(MAX_TEXT_CHARS)}, so it was not saved.`,
      fix: "Shorten it, or split it in two.",
    });
  }
}

export function assertCommentFits(comment: Comment): Comment {
  const { replies, history, resolution, sent, ...head } = comment;
  const size = JSON.stringify(head).length;
  if (size <= MAX_COMMENT_JSON_CHARS) return comment;
  throw new MapleError("comment_too_large", {
    kind: "too_large",
    problem: `The comment's JSON has ${grouped(size)} characters, over the limit of ${grouped(MAX_COMMENT_JSON_CHARS)}, so it was not saved.`,
    fix: "Send less in its anchor and context.",
  });
}
