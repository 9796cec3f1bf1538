import { type GitHubRepository, setCheckRun, setCommitStatus } from "../github/index.ts";
import type { Judgement } from "./judge.ts";

export const GATE_NAME = "maple/visual-review";

/** Puts a verdict on a commit. */
export type Publisher = (sha: string, judgement: Judgement) => Promise<void>;

const STATES = {
  "no-review": "success",
  unreadable: "error",
  "comments-open": "failure",
  "fix-not-pushed": "pending",
  "awaiting-approval": "pending",
  "no-comments": "success",
  "all-resolved": "success",
} as const;

const CONCLUSIONS = { clear: "success", blocked: "failure", neutral: "neutral" } as const;

const APPROVAL_MARK = "Approval is required.";

/** Whether whoever published a status requires an approval. Only the workflow is sure to have that setting. */
export const saysApprovalRequired = (description: string) => description.startsWith(APPROVAL_MARK);

/** Publishes a commit status, which needs no App. */
export function statusPublisher(
  repository: GitHubRepository,
  { requireApproval }: { requireApproval: boolean },
): Publisher {
  return (sha, { verdict, unreadable, url }) => {
    // A status has only this one line, so it gives the cause in place of the title.
    const line = unreadable ? `Not read: ${unreadable}` : verdict.title;
    return setCommitStatus(repository, sha, {
      context: GATE_NAME,
      state: STATES[verdict.reason],
      description: requireApproval ? `${APPROVAL_MARK} ${line}` : line,
      target_url: url,
    });
  };
}

/** Publishes a check run, with the token of the App that has this id. `beforeWrite` may throw to call it off. */
export function checkRunPublisher(
  repository: GitHubRepository,
  appId?: string | number,
  beforeWrite?: () => Promise<void>,
): Publisher {
  return (sha, { verdict, wordlessSummary, url }) => {
    const { conclusion, reason, open, total, title, summary } = verdict;
    const run = {
      name: GATE_NAME,
      conclusion: CONCLUSIONS[conclusion],
      // The short keys are the original Maple's format.
      external_id: JSON.stringify({ r: reason, o: open, t: total }),
      details_url: url,
      // The run of each earlier commit stays as it is, so words in it would outlast their deletion.
      output: { title, summary: wordlessSummary ?? summary },
    };
    return setCheckRun(repository, sha, run, appId, beforeWrite);
  };
}
