import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { type Env, variable } from "../../config/variables.ts";
import { MapleError } from "../../review/error.ts";

// A run is one start of an agent. Its folder is inside git's own, out of the agent's reach, and is how `maple work`
// and the Maple programs that the agent starts know of each other.

/** Holds the folder of the run that a process belongs to. */
export const RUN_VARIABLE = "MAPLE_WORK_RUN";

const commentSchema = z.object({ id: z.string(), number: z.optional(z.number()) });

export type RunComment = z.infer<typeof commentSchema>;

const runSchema = z.object({
  folder: z.string(),
  root: z.string(),
  gitFolder: z.string(),
  /** The branch that was checked out at the start, which alone gets the commits. */
  branch: z.string(),
  /** The branch whose comments are fixed. */
  review: z.string(),
  /** The batch. */
  comments: z.array(commentSchema),
  /** The top of the agent's copy of the checkout. */
  copy: z.string(),
  /** The folder with the agents' settings, from the top of the checkout. */
  project: z.string(),
  /** What makes a Maple program act as this agent, on this store. None of them is a secret. */
  variables: z.record(z.string(), z.string()),
});

export type WorkRun = z.infer<typeof runSchema>;

export const runFile = (folder: string) => join(folder, "run.json");

export function readRun(folder: string): WorkRun {
  try {
    return runSchema.parse(JSON.parse(readFileSync(runFile(folder), "utf8")));
  } catch (cause) {
    throw new MapleError("run_over", {
      problem: `${RUN_VARIABLE} names a run of \`maple work\` that is over.`,
      fix: "Stop here. Outside `maple work`, unset that variable.",
      cause,
    });
  }
}

/** The run that this process belongs to, if `maple work` started its agent. */
function currentRun(env: Env): WorkRun | undefined {
  const folder = variable(env, RUN_VARIABLE);
  return folder ? readRun(folder) : undefined;
}

/** Makes this process work on the checkout and the store of its run, whatever the agent's own settings gave it. */
export function enterRun(): WorkRun | undefined {
  const run = currentRun(process.env);
  if (!run) return undefined;
  Object.assign(process.env, run.variables);
  // Whatever has this variable is ended with the agent. The process that attaches a picture has to outlive it.
  delete process.env[RUN_VARIABLE];
  process.chdir(join(run.root, run.project));
  return run;
}
