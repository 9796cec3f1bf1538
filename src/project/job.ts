import { readFileSync } from "node:fs";
import { type Env, variable } from "../config/variables.ts";

interface EventPayload {
  issue?: { number?: unknown; pull_request?: unknown };
  pull_request?: { number?: unknown };
}

/** The pull request that a job of GitHub Actions is about. Where a comment started it, only the event's payload says. */
export function pullRequestOfJob(env: Env): number | undefined {
  const file = variable(env, "GITHUB_EVENT_PATH");
  if (!file) return undefined;
  try {
    const { issue, pull_request }: EventPayload = JSON.parse(readFileSync(file, "utf8"));
    const number = issue?.pull_request ? issue.number : pull_request?.number;
    return typeof number === "number" && Number.isSafeInteger(number) && number > 0 ? number : undefined;
  } catch {
    // A container may be given the job's variables without its files.
    return undefined;
  }
}
