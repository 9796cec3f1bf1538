import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import type { Answer } from "./answer.ts";
import { cutTo } from "./cut.ts";
import { firstThatFit, jsonTokens, roomBeside } from "./tokens.ts";

export const CUT_SHORT = "Its longest fields are cut short.";

/** Says what an answer lacks of a comment, and how to read that. */
export function tooLongHint({ id }: Comment, losses: string[]): string {
  const cure = "To read it all, call get_comment_context with part: 1.";
  return [`Comment ${oneLine(id, 80)} is too long for one answer.`, ...losses, cure].join(" ");
}

/** Fits the JSON that holds one comment: first its oldest replies go, but never the last, and then fields are cut. */
function fitAround<T>(answer: Answer, comment: Comment, jsonWith: (comment: Comment) => T): Answer<T> {
  const room = roomBeside(answer);
  if (jsonTokens(jsonWith(comment)) <= room) return { ...answer, json: jsonWith(comment) };

  const { replies = [] } = comment;
  const roomForReplies = room - jsonTokens(jsonWith({ ...comment, replies: [] }));
  const fitting = firstThatFit(replies.toReversed(), roomForReplies).length;
  const leftOut = Math.max(0, replies.length - Math.max(fitting, 1));
  const shorter = jsonWith(leftOut > 0 ? { ...comment, replies: replies.slice(leftOut) } : comment);
  const json = cutTo(shorter, room);

  const losses = leftOut > 0 ? [`The first ${leftOut} of ${replies.length} replies are left out.`] : [];
  if (json !== shorter) losses.push(CUT_SHORT);
  return { ...answer, json, hints: [...answer.hints, tooLongHint(comment, losses)] };
}

export function fitComment(answer: Answer<Comment>): Answer<Comment> {
  return fitAround(answer, answer.json, (comment) => comment);
}

export function fitContext<T extends { comment: Comment }>(answer: Answer<T>): Answer<T> {
  return fitAround(answer, answer.json.comment, (comment) => ({ ...answer.json, comment }));
}

/** The start of a list. A comment is shortened only if it is too long for a page of its own. */
export function fitList(answer: Answer<Comment[]>): Answer<Comment[]> {
  const [first] = answer.json;
  if (!first) return answer;
  const whole = firstThatFit(answer.json, roomBeside(answer));
  const page = whole.length > 0 ? { ...answer, json: whole } : fitAround(answer, first, (comment) => [comment]);
  const more = answer.json.length - page.json.length;
  if (more === 0) return page;
  const after = JSON.stringify(oneLine((whole.at(-1) ?? first).id, 80));
  const hint = `${more} more did not fit. Call list_comments again with the same arguments and after: ${after}.`;
  return { ...page, hints: [...page.hints, hint] };
}
