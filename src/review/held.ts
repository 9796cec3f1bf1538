import type { Author, Comment, Reply, StatusChange } from "./comment.ts";
import { needsAgent } from "./filters.ts";
import { statusChangesOf, threadOf } from "./history.ts";
import { isTrusted } from "./trusted.ts";

// A guest's words are held back from an agent that Maple started, until a member sends them on. Each part of a comment
// that a guest can write has a key, and `sent` lists the keys that a member has seen. No key is a hash of the words,
// so a guest cannot choose other words to match it.

const A_GUEST: Author = { id: "guest", name: "A guest", provenance: "guest" };

type Entry = Pick<StatusChange, "at" | "by" | "note">;

export const wordsKey = ({ guestEdit }: Comment) => `words ${guestEdit ?? "as posted"}`;
export const changeKey = ({ at }: Entry) => `status ${at}`;
const isSent = ({ sent = [] }: Comment, key: string) => sent.includes(key);

/** True of most comments, and quick to see, which matters to the Stop hook. */
const isUntouchedByGuests = ({ author, guestEdit, replies, history, resolution }: Comment) =>
  isTrusted(author) && !guestEdit && !replies && !history && isTrusted(resolution?.by);

function areWordsHeld(comment: Comment): boolean {
  return (!isTrusted(comment.author) || comment.guestEdit !== undefined) && !isSent(comment, wordsKey(comment));
}

const heldReplies = (comment: Comment) =>
  comment.replies?.filter(({ id, author }) => !isTrusted(author) && !isSent(comment, id)) ?? [];

const isChangeHeld = (comment: Comment, change: Entry) => !isTrusted(change.by) && !isSent(comment, changeKey(change));

/** A guest's reopening, if that is why the comment is open, and no member has taken it up with a reply. */
function heldReopening(comment: Comment): StatusChange | undefined {
  if (comment.status !== "open" && comment.status !== "needs_reverify") return undefined;
  const isMembers = ({ author }: Reply) => isTrusted(author) && !author.agent;
  const entry = threadOf(comment).findLast((each) => "change" in each || isMembers(each.reply));
  const last = entry && "change" in entry ? entry.change : undefined;
  return last && last.status !== "resolved" && isChangeHeld(comment, last) ? last : undefined;
}

/** The keys of all that waits for a member's "Send to agent" in a comment. */
export function heldKeys(comment: Comment): string[] {
  if (comment.withdrawn || isUntouchedByGuests(comment)) return [];
  const reopening = heldReopening(comment);
  return [
    ...(areWordsHeld(comment) ? [wordsKey(comment)] : []),
    ...heldReplies(comment).map(({ id }) => id),
    ...(reopening ? [changeKey(reopening)] : []),
  ];
}

/**
 * Whether a member still has to decide about a guest's words. Until then no agent that they are kept from works on the
 * comment or resolves it. A person's resolve settles what came before it. An agent's does not, as it may not have seen that.
 */
export function awaitsMember(comment: Comment): boolean {
  if (heldKeys(comment).length === 0) return false;
  if (needsAgent(comment)) return true;
  const settled = statusChangesOf(comment).filter(({ status, by }) => status === "resolved" && by && !by.agent);
  const isUnsettled = (at: string) => settled.every((change) => Date.parse(at) > Date.parse(change.at));
  const editedAt = areWordsHeld(comment) ? comment.guestEdit?.split(" ")[1] : undefined;
  return heldReplies(comment).some(({ createdAt }) => isUnsettled(createdAt)) || (!!editedAt && isUnsettled(editedAt));
}

function withoutGuest<Change extends Entry>(comment: Comment, change: Change): Change {
  if (!isChangeHeld(comment, change)) return change;
  return { ...change, by: A_GUEST, sha: "", note: undefined, attachments: undefined, check: undefined, fix: undefined };
}

/** A comment with only what members wrote or sent on. Undefined if the comment itself, or its reopening, is held. */
export function withoutHeld(comment: Comment): Comment | undefined {
  if (comment.withdrawn || isUntouchedByGuests(comment)) return comment;
  if (areWordsHeld(comment) || heldReopening(comment)) return undefined;
  const held = heldReplies(comment);
  const { history, resolution, changedAt } = comment;
  return {
    ...comment,
    ...(history && { history: history.map((change) => withoutGuest(comment, change)) }),
    ...(resolution && { resolution: withoutGuest(comment, resolution) }),
    ...(held.length > 0 && { replies: comment.replies?.filter((reply) => !held.includes(reply)) }),
    ...(changedAt && { changedAt: changedBeforeHeld(comment, held) }),
    ...(awaitsMember(comment) && { waitsForMember: true }),
  };
}

/** The time as it was before the held replies. Any other would count as news, or as the answer to an agent's question. */
function changedBeforeHeld(comment: Comment, held: readonly Reply[]): string | undefined {
  let at = comment.changedAt;
  for (const { createdAt, changedBefore } of held.toReversed()) {
    if (createdAt === at) at = changedBefore ?? lastShownChange(comment) ?? comment.createdAt;
  }
  return at;
}

function lastShownChange(comment: Comment): string | undefined {
  const isShown = ({ agent }: Author, isHeld: boolean) => !agent && !isHeld;
  const held = heldReplies(comment);
  return threadOf(comment).findLast((entry) =>
    "reply" in entry ? isShown(entry.reply.author, held.includes(entry.reply)) : entry.change.status !== "resolved",
  )?.at;
}
