import type { Comment } from "../../review/comment.ts";
import { oneLine } from "../../review/describe.ts";
import { type AgentPresence, type Claim, holderOf } from "../../review/presence.ts";
import type { Snapshot, Store } from "../../stores/store.ts";
import type { ToolSession } from "../session.ts";
import { isForAgent } from "../work.ts";

const MAX_NAMED = 20;

/** A comment that an agent other than the caller has claimed. */
export interface Taken {
  comment: Comment;
  /** That agent's client. */
  name: string;
}

export function takenAmong(
  comments: readonly Comment[],
  present: readonly AgentPresence[],
  isOwn: (agent: string) => boolean,
): Taken[] {
  if (present.every(({ agent, claims }) => claims.length === 0 || isOwn(agent))) return [];
  return comments.flatMap((comment) => {
    const holder = holderOf(comment, present);
    return holder && !isOwn(holder.agent) ? [{ comment, name: holder.name }] : [];
  });
}

/** Those of some comments that another agent has. Only an agent's session has any. */
export async function takenFrom(
  { attendance }: Pick<ToolSession, "attendance">,
  branch: string,
  { present }: Snapshot,
  comments: readonly Comment[],
) {
  if (!attendance || comments.length === 0) return [];
  return takenAmong(comments, await attendance.present(branch, present), (agent) => agent === attendance.agent);
}

/** The rest of them. */
export async function freeOf(
  session: Pick<ToolSession, "attendance">,
  branch: string,
  review: Snapshot,
  comments: readonly Comment[],
) {
  const taken = new Set((await takenFrom(session, branch, review, comments)).map(({ comment }) => comment));
  return comments.filter((comment) => !taken.has(comment));
}

export function takenHints(taken: readonly Taken[]): string[] {
  if (taken.length === 0) return [];
  const names = [...new Set(taken.map(({ name }) => JSON.stringify(oneLine(name, 60))))].slice(0, MAX_NAMED);
  const numbers = taken.slice(0, MAX_NAMED).map(({ comment }) => comment.number);
  const more = taken.length > MAX_NAMED ? ` and ${taken.length - MAX_NAMED} more` : "";
  return [
    `Another agent (${names.join(", ")}) is working on ${taken.length === 1 ? "comment" : "comments"} ${numbers.join(", ")}${more}. Leave that to it, unless your user asks otherwise.`,
  ];
}

/** Claims a comment for the session's agent. Gives a hint if another has it. */
export async function claimFor(
  session: ToolSession,
  comment: Comment,
  review: Snapshot,
  stage: Claim["stage"],
): Promise<string[]> {
  if (!session.attendance || !isForAgent(comment)) return [];
  const won = await session.attendance.claim(comment.branch, [comment], { stage, review });
  return won.length > 0 ? [] : takenHints(await takenFrom(session, comment.branch, review, [comment]));
}

/** The same store, whose `watch` also calls back when a claim is made or lapses. */
export function alsoWatchingAgents(store: Store): Store {
  return {
    ...store,
    watch(branch, onChange) {
      const stops = [store.watch(branch, onChange), store.agents.watch(branch, onChange)];
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
