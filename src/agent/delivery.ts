import type { Comment } from "../review/comment.ts";
import { counted } from "../review/counted.ts";
import { brief } from "./brief.ts";
import { cutTo } from "./cut.ts";
import { CUT_SHORT, tooLongHint } from "./fit.ts";
import { newestFirst } from "./list.ts";
import { alsoSeen, isHalfTold, partlySeen, type SeenComments, stampOf, unheardReplies } from "./news.ts";
import { firstThatFit, jsonTokens } from "./tokens.ts";

/** Enough of a comment that was just delivered to say whose replies follow. It leaves room for the longest reply. */
const REMINDER_TOKENS = 1_500;

interface Delivery {
  comments: Comment[];
  hints: string[];
  /** What the agent has heard once it has this answer. */
  seen: SeenComments;
  /** The news that the next wait has to deliver, in whole or in part. */
  owed: Comment[];
}

/** A comment that is too long for one answer, with the oldest of the replies that the agent has not heard. */
function deliverInPart(comment: Comment, seen: SeenComments, room: number): Delivery {
  const unheard = unheardReplies(comment, seen);
  const continues = isHalfTold(comment, seen);
  const bare = { ...brief(comment), replies: [] };
  const head = continues ? cutTo(bare, REMINDER_TOKENS) : bare;
  const fitting = firstThatFit(unheard, room - jsonTokens(head)).length;
  // Each further answer takes a reply, even if it has to be cut, so that the thread comes to an end.
  const count = continues ? Math.max(fitting, 1) : fitting;
  const portion = { ...head, replies: brief({ ...comment, replies: unheard.slice(0, count) }).replies };
  const fitted = cutTo(portion, room);

  const losses = unheard.length < (comment.replies?.length ?? 0) ? ["Its earlier replies are not repeated."] : [];
  if (fitted !== portion || head !== bare) losses.push(CUT_SHORT);
  const later = unheard.slice(count);
  return {
    comments: [fitted],
    hints: losses.length > 0 ? [tooLongHint(comment, losses)] : [],
    seen: later.length > 0 ? partlySeen(seen, comment, later) : alsoSeen(seen, [comment]),
    owed: later.length > 0 ? [comment] : [],
  };
}

/** The oldest of the news that fits in one answer. Only that counts as seen. */
export function deliver(news: readonly Comment[], seen: SeenComments, room: number): Delivery {
  // Two comments with no date are both infinitely new, and their difference is not a number.
  const queue = news.toSorted((a, b) => stampOf(a) - stampOf(b) || 0);
  const taken = new Set(queue.slice(0, Math.max(firstThatFit(queue.map(brief), room).length, 1)));
  const whole = news.filter((comment) => taken.has(comment));
  const [first] = whole;
  const delivery =
    first && jsonTokens(brief(first)) > room
      ? deliverInPart(first, seen, room)
      : { comments: newestFirst(whole).map(brief), hints: [], seen: alsoSeen(seen, whole), owed: [] };

  const owed = [...delivery.owed, ...queue.slice(taken.size)];
  if (owed.length === 0) return delivery;
  const hint = `Not all of it fit: more is still to come on ${counted(owed.length, "comment")}. Call wait_for_comments again with this cursor.`;
  return { ...delivery, owed, hints: [...delivery.hints, hint] };
}
