import { appendFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { readIfThere } from "../../git/read-if-there.ts";
import { parseObject } from "../../setup/edit/format.ts";
import type { WorkRun } from "./run-file.ts";

const eventSchema = z.discriminatedUnion("type", [
  /** The agent has started Maple's server. */
  z.object({ type: z.literal("connected") }),
  /** The agent has used a tool or a command. `id` is the comment, as the agent named it. */
  z.object({ type: z.literal("called"), action: z.enum(["read", "view", "other"]), id: z.optional(z.string()) }),
  z.object({ type: z.literal("committed"), sha: z.string(), subject: z.string() }),
  /** A fix was not committed, because it needs a person's uncommitted edits in these files. */
  z.object({ type: z.literal("overlapped"), paths: z.array(z.string()) }),
  /** A fix was not committed, because these files have changed since the copy was made, and a new copy would have that. */
  z.object({ type: z.literal("outdated"), paths: z.array(z.string()) }),
  /** A fix was not committed, because a comment was deleted or is held again. `what` says which. */
  z.object({ type: z.literal("taken back"), what: z.string() }),
  /** A fix waits for a person's git command, until the event "waited". */
  z.object({ type: z.literal("waiting"), command: z.string() }),
  z.object({ type: z.literal("waited") }),
  z.object({ type: z.literal("resolved"), id: z.string() }),
]);

/** What the agent has done through Maple. It is the same for every client, whatever the client prints. */
export type RunEvent = z.infer<typeof eventSchema>;

const fileOf = ({ folder }: WorkRun) => join(folder, "events");

export function noteEvent(run: WorkRun, event: RunEvent): void {
  try {
    appendFileSync(fileOf(run), `${JSON.stringify(event)}\n`);
  } catch {
    // A command in an agent's sandbox cannot write here, and can still read a comment.
  }
}

export function eventsOf(run: WorkRun): RunEvent[] {
  const wholeLines = readIfThere(fileOf(run)).split("\n").slice(0, -1);
  return wholeLines.flatMap((line) => eventSchema.safeParse(parseObject(line)).data ?? []);
}
