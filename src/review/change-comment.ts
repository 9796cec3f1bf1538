import type { Anchor } from "./anchor.ts";
import type { Approval, Author, Comment, Resolution, StatusChange } from "./comment.ts";
import { MapleError } from "./error.ts";
import { FIX_THIS, isAdvice } from "./filters.ts";
import { assertCommentFits, assertText } from "./fits.ts";
import { heldKeys } from "./held.ts";
import { asStatusChange, threadOf, timeForNext } from "./history.ts";
import { sameWords } from "./merge.ts";
import type { Status } from "./status.ts";
import { isTrusted } from "./trusted.ts";
import { versionOf } from "./version.ts";
import { withoutQuotes } from "./withhold.ts";

/** What whoever resolves a comment says about it. */
export type Attempt = Pick<Resolution, "sha" | "note" | "attachments" | "uncommitted" | "check" | "fix" | "unpushedAt">;

export type CommentAction =
  | { type: "reply"; id: string; seed: string; body: string; needsAnswer?: boolean }
  /** With `ifStill`, it is refused unless that is still the comment's `versionOf`. */
  | { type: "resolve"; id: string; resolution: Attempt; ifStill?: string }
  /** `sha` is the commit that the reviewer is looking at. */
  | { type: "mark"; id: string; status: Exclude<Status, "resolved">; sha?: string; reasonFollows?: boolean }
  | { type: "edit"; id: string; body: string }
  /** With a `context`, the old one goes, and the old screenshots with it. */
  | ({ type: "repin"; id: string; anchor: Anchor } & Pick<Comment, "context" | "attachments">)
  /**
   * "Send to agent", whose `keys` are the `heldKeys` of the comment as the member saw it, so that later words stay held.
   * With the key `FIX_THIS`, it is "Fix this" on a pin of `maple check`.
   */
  | { type: "send"; id: string; keys: string[] }
  | { type: "withdraw"; id: string };

type CommentChange = CommentAction & { by: Author; at: string };
type ChangeOf<Type> = CommentChange & { type: Type };

export function assertAuthor(record: Comment | Approval, by: Author, verb: string): void {
  if (record.author?.id === by.id) return;
  throw new MapleError("not_the_author", {
    kind: "forbidden",
    problem: `Only its author can ${verb} ${record.id}, so it is unchanged.`,
    fix: "Reply to it instead.",
  });
}

const revised = (comment: Comment): Comment => ({ ...comment, revision: (comment.revision ?? 0) + 1 });

const touched = (comment: Comment, { by, at }: CommentChange): Comment =>
  by.agent ? comment : { ...comment, changedAt: at };

/** A comment whose words or pin were just changed. What a guest changes is held again, whoever wrote the comment. */
export function rewritten(comment: Comment, { by, at }: { by: Author; at: string }): Comment {
  const next = revised(comment);
  return isTrusted(by) ? next : { ...next, guestEdit: `${next.revision} ${at}` };
}

function withHistory(comment: Comment, change: StatusChange): Comment {
  const history = [...(comment.history ?? []), change].sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || 0);
  return { ...comment, history };
}

function reply(comment: Comment, change: ChangeOf<"reply">): Comment {
  const { seed, body, by, at, needsAnswer } = change;
  const id = `r_${seed}`;
  const replies = comment.replies ?? [];
  if (replies.some((each) => each.id === id)) return comment;
  assertText(body, "reply");
  const changedBefore = isTrusted(by) ? undefined : comment.changedAt;
  const added = {
    id,
    author: by,
    body,
    createdAt: at,
    ...(needsAnswer && { needsAnswer }),
    ...(changedBefore && { changedBefore }),
  };
  return { ...touched(comment, change), replies: [...replies, added] };
}

/** Whether a resolve repeats the last thing in the thread, as after a lost answer or to add a note. */
function repeatsLast(comment: Comment, { by, resolution }: ChangeOf<"resolve">): boolean {
  const last = comment.resolution;
  const isSame = last?.sha === resolution.sha && last.by?.id === by.id && !last.by.agent === !by.agent;
  return isSame && comment.status === "resolved" && threadOf(comment).at(-1)?.at === last.at;
}

function resolve(comment: Comment, change: ChangeOf<"resolve">): Comment {
  const { resolution: attempt, ifStill, by, at } = change;
  if (attempt.note) assertText(attempt.note, "note");
  const last = comment.resolution;
  const { sha, note, attachments, uncommitted, check, fix, unpushedAt, ...unknown } = last ?? {};
  if (last && repeatsLast(comment, change)) {
    const resolution = {
      ...unknown,
      ...(note && { note }),
      ...(attachments && { attachments }),
      ...(check && { check }),
      ...attempt,
      at: last.at,
    };
    return revised({ ...comment, resolution });
  }
  if (ifStill !== undefined && ifStill !== versionOf(comment)) {
    throw new MapleError("changed_meanwhile", {
      kind: "conflict",
      problem: `Comment ${comment.id} changed while it was being resolved, so the resolve was not saved.`,
      fix: "Read it again, then resolve it.",
    });
  }
  const before = last ? withHistory(comment, asStatusChange(last)) : comment;
  return revised({ ...before, status: "resolved", resolution: { ...unknown, ...attempt, at, by } });
}

function mark(comment: Comment, change: ChangeOf<"mark">): Comment {
  const { status, sha, reasonFollows, by, at } = change;
  if (status === comment.status) return comment;
  const marked = withHistory(
    { ...comment, status },
    { status, at, by, ...(sha && { sha }), ...(reasonFollows && { reasonFollows }) },
  );
  return revised(status === "orphaned" ? marked : touched(marked, change));
}

function edit(comment: Comment, change: ChangeOf<"edit">): Comment {
  assertAuthor(comment, change.by, "edit");
  if (change.body === comment.body) return comment;
  assertText(change.body, "comment");
  return assertCommentFits(rewritten({ ...touched(comment, change), body: change.body }, change));
}

function withPin(comment: Comment, { anchor, context, attachments = [] }: ChangeOf<"repin">): Comment {
  if (context) {
    const { attachments: before = [], ...rest } = comment;
    const isOffered = ({ source, suggested, key }: (typeof before)[number]) =>
      source !== "capture" && !suggested && !attachments.some((added) => added.key === key);
    const pictures = [...attachments, ...before.filter(isOffered)];
    return { ...rest, anchor, context, ...(pictures.length > 0 && { attachments: pictures }) };
  }
  // These would send an agent to the code of the element that the pin has left.
  const { element, column, beside, background, rules, variables, ...page } = comment.context ?? {};
  const moved = anchor.selector !== comment.anchor?.selector && comment.context && { context: page };
  return { ...comment, ...moved, anchor: comment.context?.screenshot === "blurred" ? withoutQuotes(anchor) : anchor };
}

/** The status stays, unless it says that the element is gone. */
function repin(comment: Comment, change: ChangeOf<"repin">): Comment {
  const moved = assertCommentFits(withPin(comment, change));
  if (comment.status === "orphaned") {
    // Both steps raise the revision, and this is one change.
    const reopened = mark(moved, { ...change, type: "mark", status: "open" });
    return rewritten({ ...reopened, revision: moved.revision ?? 0 }, change);
  }
  if (sameWords(comment, moved)) return comment;
  return rewritten(comment.status === "resolved" ? moved : touched(moved, change), change);
}

function send(comment: Comment, change: ChangeOf<"send">): Comment {
  if (!isTrusted(change.by) || change.by.agent) {
    throw new MapleError("not_a_member", {
      kind: "forbidden",
      problem: "Only a member can send a guest's words to the agent, so they are still held.",
      fix: "Ask somebody on the team to press Send to agent.",
    });
  }
  const keys = [...heldKeys(comment), ...(isAdvice(comment) ? [FIX_THIS] : [])].filter((key) =>
    change.keys.includes(key),
  );
  if (keys.length === 0) return comment;
  return revised({ ...touched(comment, change), sent: [...(comment.sent ?? []), ...keys] });
}

function withdraw(comment: Comment, { by }: ChangeOf<"withdraw">): Comment {
  assertAuthor(comment, by, "delete");
  const { replies, history, suggestions, attachments, label, resolution, sent, guestEdit, ...rest } = comment;
  // That it was resolved stays on record, without the fix's note and picture.
  const resolved = resolution && { resolution: { sha: resolution.sha, at: resolution.at } };
  return revised({ ...rest, ...resolved, body: "", status: "resolved", anchor: {}, context: {}, withdrawn: true });
}

/** A comment after one change. It is the same object if the change makes no difference. */
export function changeComment(comment: Comment, asSent: CommentChange): Comment {
  const change = { ...asSent, at: timeForNext(comment, asSent.at) };
  switch (change.type) {
    case "reply":
      return reply(comment, change);
    case "resolve":
      return resolve(comment, change);
    case "mark":
      return mark(comment, change);
    case "edit":
      return edit(comment, change);
    case "repin":
      return repin(comment, change);
    case "send":
      return send(comment, change);
    case "withdraw":
      return withdraw(comment, change);
  }
}
