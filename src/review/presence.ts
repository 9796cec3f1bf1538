import * as z from "zod/mini";
import type { Comment } from "./comment.ts";
import { statusChangesOf } from "./history.ts";

const short = z.string().check(z.maxLength(200));

const claimSchema = z.object({
  /** The comment's `claimKey`. */
  key: short,
  stage: z.enum(["working", "checking"]),
});

export const presenceSchema = z.object({
  /** Random, and different in each process. */
  id: short,
  /** The same in all processes of one agent, such as `maple work` and the MCP server of the agent that it started. */
  agent: short,
  /** The client, such as "Claude Code". */
  name: short,
  /** Whether a new comment reaches it with nobody at its terminal. */
  listening: z.boolean(),
  claims: z.array(claimSchema).check(z.maxLength(1_000)),
});

/** What one process of an agent says about itself. It is no part of the review, and it lapses unless it is repeated. */
export type AgentPresence = z.infer<typeof presenceSchema>;
export type Claim = z.infer<typeof claimSchema>;

/**
 * Names one turn of an agent at a comment. The key changes when the comment is resolved or an agent asks a question,
 * so a claim ends there with no write of its own.
 */
export function claimKey(comment: Comment): string {
  const resolves = statusChangesOf(comment).filter(({ status }) => status === "resolved");
  const questions = comment.replies?.filter(({ needsAnswer }) => needsAnswer) ?? [];
  return `${comment.id}#${resolves.length + questions.length}`;
}

/** The agent that has claimed a comment, and how far it is. */
export function holderOf(
  comment: Comment,
  present: readonly AgentPresence[],
): (Pick<AgentPresence, "agent" | "name"> & Pick<Claim, "stage">) | undefined {
  const key = claimKey(comment);
  const holds = present.flatMap(({ agent, name, claims }) =>
    claims.filter((claim) => claim.key === key).map(({ stage }) => ({ agent, name, stage })),
  );
  return holds.find(({ agent, stage }) => agent === holds[0]?.agent && stage === "checking") ?? holds[0];
}

/** Those present, with one of them added or replaced. It goes without the claims that another agent has already. */
export function withPresence<Entry extends AgentPresence>(present: readonly Entry[], entry: Entry): Entry[] {
  const others = present.filter(({ id }) => id !== entry.id);
  const taken = new Set(
    others.flatMap(({ agent, claims }) => (agent === entry.agent ? [] : claims.map(({ key }) => key))),
  );
  return [...others, { ...entry, claims: entry.claims.filter(({ key }) => !taken.has(key)) }];
}
