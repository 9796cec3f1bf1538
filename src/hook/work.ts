import { withoutGuestsWords } from "../agent/held-back.ts";
import { type Taken, takenAmong } from "../agent/presence/claims.ts";
import { createReceipts } from "../agent/receipts.ts";
import { type AgentsWork, workAmong } from "../agent/work.ts";
import type { Comment } from "../review/comment.ts";
import { awaitsAnswer, needsAgent } from "../review/filters.ts";
import { awaitsMember } from "../review/held.ts";
import { holderOf } from "../review/presence.ts";
import { homeFor } from "../stores/file/folder.ts";
import type { ReviewAtHand } from "./review.ts";
import type { StoppingAgent } from "./stopping-agent.ts";

interface WorkLeft {
  work: AgentsWork;
  /** The comments on which an agent's question waits for an answer. */
  questions: Comment[];
  /** The comments in which a guest's words wait for a member. */
  held: Comment[];
  /** The work that other agents have. */
  taken: Taken[];
}

/** What is left in a review for the agent that wants to stop. One that `maple work` started has only its batch. */
export async function workLeft(review: ReviewAtHand, agent: StoppingAgent, cwd: string): Promise<WorkLeft> {
  // A block is a prompt too, so a guest's words must not take over an agent that nobody has set to work on the review.
  const { comments } = agent.isPersons ? review : withoutGuestsWords(review);
  const held = agent.isPersons ? [] : review.comments.filter(awaitsMember);
  const questions = comments.filter((each) => (each.status === "resolved" || needsAgent(each)) && awaitsAnswer(each));
  const { open, unread } = await workAmong(comments, createReceipts(cwd));
  // Asking whether an agent still runs takes a tenth of the hook's time.
  const isAllOwn = agent.isAlone && review.store.isOnThisMachine && !agent.startedBy;
  if (isAllOwn || open.length + unread.length === 0) return { work: { open, unread }, questions, held, taken: [] };

  const { boardsOf, bothBoards } = await import("../agent/presence/boards.ts");
  const present = await bothBoards(boardsOf(review.store, homeFor(cwd))).list(review.filedUnder, review.present);
  const taken = takenAmong([...open, ...unread], present, agent.isOwn);
  const others = new Set(taken.map(({ comment }) => comment));
  const isOwn = (comment: Comment) =>
    agent.startedBy ? holderOf(comment, present)?.agent === agent.startedBy : !others.has(comment);
  return { work: { open: open.filter(isOwn), unread: unread.filter(isOwn) }, questions, held, taken };
}
