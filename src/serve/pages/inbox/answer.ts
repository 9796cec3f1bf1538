import { type CommentAction, changeComment } from "../../../review/change-comment.ts";
import type { Author, Comment } from "../../../review/comment.ts";
import { MapleError } from "../../../review/error.ts";
import { DISMISSED, FIX_THIS, isAdvice } from "../../../review/filters.ts";
import { heldKeys } from "../../../review/held.ts";
import { wideHash } from "../../../review/quick-hash.ts";
import { randomSeed, seedFrom } from "../../../review/seed.ts";
import { versionOf } from "../../../review/version.ts";

const VERBS = ["reply", "resolve", "dismiss", "reopen", "send", "fix"] as const;
export type AnswerVerb = (typeof VERBS)[number];

/** One press of a button under a comment. Whichever it was, the words in the box go along as a reply. */
export interface InboxAnswer {
  verb: AnswerVerb;
  words: string;
  /** Made with the form, so that a form adds one reply however often it is sent. */
  draft: string;
  /** The `markOf` the comment as the page showed it. */
  seen: string;
  /** What the page showed as waiting for "Send to agent". */
  keys: string[];
}

export const verbIn = (text: string | null | undefined) => VERBS.find((verb) => verb === text);

export function readAnswer(form: URLSearchParams): InboxAnswer {
  return {
    verb: verbIn(form.get("do")) ?? "reply",
    // A browser sends each line break of a textarea as two characters.
    words: (form.get("words") ?? "").replace(/\r\n?/g, "\n").trim(),
    draft: form.get("draft") || randomSeed(),
    seen: form.get("seen") ?? "",
    keys: form.getAll("key"),
  };
}

/** Changes with anything new to read. `versionOf` is made for agents, and leaves out their replies and "Fix this". */
export function markOf(comment: Comment): string {
  return wideHash(JSON.stringify([versionOf(comment), comment.replies?.map(({ id }) => id) ?? [], isAdvice(comment)]));
}

export const REWORDED = "reply_reworded";

export function changedMeanwhile(cause?: unknown): MapleError {
  return new MapleError("changed_meanwhile", {
    kind: "conflict",
    problem: "This comment changed after you opened it, so nothing was saved.",
    fix: "Read it as it is now, then press the button again.",
    cause,
  });
}

/** What the button asks for, beside the reply. It is nothing where that is done already, as when a form comes twice. */
function actionOf(comment: Comment, { verb, keys }: InboxAnswer, isSeen: boolean): CommentAction | undefined {
  const { id, status, sent = [] } = comment;
  if (verb === "reply") return undefined;
  if (verb === "fix") return { type: "send", id, keys: [FIX_THIS] };
  if (verb === "send") {
    const known = [...heldKeys(comment), ...sent];
    if (!keys.some((key) => known.includes(key))) throw changedMeanwhile();
    return { type: "send", id, keys };
  }
  const isResolved = status === "resolved";
  if (isResolved === (verb !== "reopen")) return undefined;
  if (!isSeen) throw changedMeanwhile();
  if (isResolved) return { type: "mark", id, status: "needs_reverify" };
  const resolution = { sha: "", ...(verb === "dismiss" && { note: DISMISSED }) };
  return { type: "resolve", id, resolution, ifStill: versionOf(comment) };
}

/** The changes that an answer makes to a comment as it is now. */
export async function actionsFor(comment: Comment, by: Author, answer: InboxAnswer): Promise<CommentAction[]> {
  const { id, replies = [] } = comment;
  // As in the route, the seed includes the author, so nobody can take another's reply by guessing a draft's id.
  const seed = await seedFrom(id, by.id, answer.draft);
  const arrived = replies.find((each) => each.id === `r_${seed}`);
  if (arrived && answer.words && arrived.body !== answer.words) {
    throw new MapleError(REWORDED, {
      kind: "conflict",
      problem: "Your reply had already arrived, in its earlier wording, so this one was not saved.",
      fix: "Send this too, or clear it.",
    });
  }
  const isSeen = markOf({ ...comment, replies: replies.filter((each) => each !== arrived) }) === answer.seen;
  if (!answer.words && answer.verb !== "reply") return [actionOf(comment, answer, isSeen) ?? []].flat();
  // The words go first, so that an agent has them when the comment comes to it.
  const reply = { type: "reply", id, seed, body: answer.words } as const;
  const replied = changeComment(comment, { ...reply, by, at: new Date().toISOString() });
  const action = actionOf(answer.verb === "send" ? comment : replied, answer, isSeen);
  return [...(arrived ? [] : [reply]), ...(action ? [action] : [])];
}
