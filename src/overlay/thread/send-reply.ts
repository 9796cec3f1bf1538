// A reply keeps one `draftId` until it is known to have arrived, however it is reworded meanwhile. So of all the
// wordings that were sent with no answer, the route saves at most one.
import type { Comment } from "../../review/comment.ts";
import { change } from "../state/change.ts";
import { newId } from "../state/new-id.ts";
import { me } from "../state/session.ts";
import { keepWords, type UnsentWords, unsentWords } from "../state/unsent.ts";

const WORD_GOES_ON = /^[\p{L}\p{N}]/u;

export const REWORDED = "Your reply had already arrived, in its earlier wording. Send this too, or clear it.";

export function writeReply(comment: Comment, body: string): void {
  const draft = unsentWords("reply", comment.id);
  // Only a draft that says what was tried may keep its id. One from an earlier release may have been sent unnoted.
  const kept = draft?.tried ? draft : { draftId: newId() };
  keepWords("reply", comment, body || draft?.tried ? { ...kept, body } : undefined);
}

/** The wording that reached the thread, if one has. */
export function arrivedWording({ replies = [] }: Comment, draft: UnsentWords | undefined): string | undefined {
  const { tried, earlierReplies } = draft ?? {};
  return replies.find(
    ({ id, author, body }) =>
      tried?.includes(body) && !earlierReplies?.includes(id) && !author.agent && author.id === me.peek()?.user?.id,
  )?.body;
}

const beginsWith = (text: string, words: string) =>
  text.startsWith(words) && !WORD_GOES_ON.test(text.slice(words.length));

/** Takes what has arrived out of the box, and leaves what was added to it. False if the box has another wording. */
export function takeOutArrived(comment: Comment, arrived: string): boolean {
  const body = unsentWords("reply", comment.id)?.body.trimStart() ?? "";
  const beginsWithIt = beginsWith(body, arrived);
  const left = beginsWithIt ? body.slice(arrived.length).trimStart() : body;
  keepWords("reply", comment, left ? { body: left, draftId: newId() } : undefined);
  return beginsWithIt || !left;
}

/** Sends the words in a thread's box, less any that arrived before. */
export async function sendReply(comment: Comment): Promise<void> {
  const { id, replies = [] } = comment;
  const draft = unsentWords("reply", id);
  const body = draft?.body.trim();
  if (!draft || !body) return;
  const { draftId, tried = [], earlierReplies = replies.map((reply) => reply.id) } = draft;
  const sent = { ...draft, tried: [...new Set([...tried, body])], earlierReplies };
  keepWords("reply", comment, sent);
  const answer = await change(id, "POST", { body, draftId }, "/replies");
  const arrived = arrivedWording(answer, sent) ?? body;
  // The thread, or another tab, may have heard of its arrival first.
  if (unsentWords("reply", id)?.draftId === draftId) takeOutArrived(comment, arrived);
  if (arrived === body) return;
  if (!beginsWith(body, arrived)) throw new Error(REWORDED);
  await sendReply(answer);
}
