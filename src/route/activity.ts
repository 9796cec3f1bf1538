import type { Comment } from "../review/comment.ts";
import { awaitsAnswer, needsAgent } from "../review/filters.ts";
import { awaitsMember, heldKeys } from "../review/held.ts";
import { type AgentPresence, holderOf } from "../review/presence.ts";
import type { AgentActivity, CommentProgress } from "../review/wire.ts";
import type { AgentBoard } from "../stores/board.ts";

/** The comments have been read by now, and wait no longer than this for a board that hangs. */
const BOARD_PATIENCE_MS = 2_000;

/** Undefined if the board cannot be read in time. */
async function presentOn(
  board: AgentBoard,
  branch: string,
  justRead?: AgentPresence[],
): Promise<AgentPresence[] | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), BOARD_PATIENCE_MS);
  });
  try {
    return await Promise.race([board.list(branch, justRead), timeout]);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function stageOf(comment: Comment, present: readonly AgentPresence[]): CommentProgress | undefined {
  if (!needsAgent(comment) || awaitsAnswer(comment)) return undefined;
  const holder = holderOf(comment, present);
  if (holder) return { stage: holder.stage, agent: holder.name };
  return { stage: awaitsMember(comment) ? "held" : "waiting" };
}

/** The keys for which members are offered "Send to agent". */
export function keysToSend(comment: Comment): string[] {
  return awaitsMember(comment) ? heldKeys(comment) : [];
}

function progressOf(comment: Comment, present: readonly AgentPresence[]): CommentProgress | undefined {
  const stage = stageOf(comment, present);
  const held = keysToSend(comment);
  return held.length > 0 ? { ...stage, held } : stage;
}

function whoIsThere(present: readonly AgentPresence[]): Omit<AgentActivity, "progress"> {
  const agent = present.find(({ listening }) => listening) ?? present[0];
  if (!agent) return { state: "none" };
  return { state: agent.listening ? "listening" : "open", name: agent.name };
}

/** What agents are doing about some comments. It never throws. */
export async function activityOn(
  board: AgentBoard,
  branch: string,
  { comments, present: justRead }: { comments: readonly Comment[]; present: AgentPresence[] | undefined },
): Promise<AgentActivity> {
  const present = await presentOn(board, branch, justRead);
  const entries = comments.flatMap((comment) => {
    const progress = progressOf(comment, present ?? []);
    return progress ? [[comment.id, progress] as const] : [];
  });
  const progress = Object.fromEntries(entries);
  return present && !board.writesRarely ? { ...whoIsThere(present), progress } : { state: "unknown", progress };
}
