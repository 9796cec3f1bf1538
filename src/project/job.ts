import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { type Env, variable } from "../config/variables.ts";

const pullNumber = z.int().check(z.positive());
const eventSchema = z.object({
  pull_request: z.optional(
    z.object({ number: z.optional(pullNumber), head: z.optional(z.object({ sha: z.string() })) }),
  ),
  issue: z.optional(
    z.object({ number: pullNumber, state: z.optional(z.string()), pull_request: z.optional(z.unknown()) }),
  ),
  workflow_run: z.optional(z.object({ event: z.string(), head_sha: z.string() })),
});

/** The event that started this job of GitHub Actions. It is empty anywhere else. */
export function readJobEvent(env: Env): z.infer<typeof eventSchema> {
  const file = variable(env, "GITHUB_EVENT_PATH");
  try {
    return file ? eventSchema.parse(JSON.parse(readFileSync(file, "utf8"))) : {};
  } catch {
    // A container may be given the job's variables without its files.
    return {};
  }
}

/** The pull request that a job of GitHub Actions is about. Where a comment started it, only the event's payload says. */
export function pullRequestOfJob(env: Env): number | undefined {
  const { issue, pull_request } = readJobEvent(env);
  return issue?.pull_request ? issue.number : pull_request?.number;
}
