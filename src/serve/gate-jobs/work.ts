import { judge } from "../../gate/judge.ts";
import { publishGate } from "../../gate/publish.ts";
import { checkRunPublisher, type Publisher } from "../../gate/publishers.ts";
import { type GitHubRepository, getPull, pullFinder, pullRequestsOf } from "../../github/index.ts";
import type { Lease } from "../../stores/postgres/lease.ts";
import type { Store } from "../../stores/store.ts";
import type { TeamReviews } from "../reviews/reviews.ts";
import type { JobSubject, Project } from "../storage/registry.ts";
import type { GitHubNotes } from "./notes.ts";

/** One project, with its repository as the gate App sees it. */
export interface ProjectGate {
  project: Project;
  repository: GitHubRepository;
  store: Store;
  reviews: TeamReviews;
  notes: GitHubNotes;
  appId: string;
  requireApproval: boolean;
}

/** The same for a server that may publish. */
interface LeasedGate extends ProjectGate {
  lease: Lease;
  /** Stores a new job for what is being published. */
  requestAgain(): Promise<void>;
}

const TAKEN_OVER = "This server stalled, and another has taken over the gate's jobs.";

/** GitHub allows few writes an hour, so a verdict that a commit already has is not written again. */
function unlessPublished({ project, repository, notes, appId, lease, requestAgain }: LeasedGate): Publisher {
  async function assertHeld(): Promise<void> {
    if (!(await lease.isHeld())) throw new Error(TAKEN_OVER);
  }
  return async (sha, judgement) => {
    if (await notes.isPublished(project, sha, judgement.verdict)) return;
    // First, because a write whose answer is lost may still have taken effect.
    await notes.forgetPublished(project, sha);
    try {
      await checkRunPublisher(repository, appId, assertHeld)(sha, judgement);
      await notes.notePublished(project, sha, judgement.verdict);
    } finally {
      // A write that was already on its way may have landed on the new holder's, who has finished this job.
      if (!(await lease.isHeld())) await notes.forgetPublished(project, sha).then(requestAgain);
    }
  };
}

/** Notes a branch's head, so that reading its review need not wait for GitHub. */
async function notePulls({ project, repository, reviews, notes }: ProjectGate, branch: string): Promise<void> {
  await reviews.renew(project, branch);
  const pulls = await pullFinder(repository)(branch);
  const only = pulls.length === 1 ? pulls[0] : undefined;
  await notes.notePull(project, branch, only && { number: only.number, url: only.html_url, head: only.head.sha });
}

async function publishPull(gate: LeasedGate, pullRequest: number): Promise<void> {
  const store = { ...gate.store, pullRequests: pullRequestsOf(gate.repository) };
  async function judgeNow() {
    const judgement = await judge(store, { pullRequest }, gate);
    const { branch, sha } = judgement;
    const noted = branch && (await gate.notes.pullOf(gate.project, branch));
    // A push can land in the middle of a job, and reviewers must not be told of an older head than the check is on.
    if (branch && noted && sha && noted.head !== sha) await notePulls(gate, branch);
    return judgement;
  }
  const { verdict } = await publishGate(judgeNow, unlessPublished(gate));
  // That verdict holds the merge, as it should. Failing the job has it tried again until the review can be read.
  if (verdict.reason === "unreadable") throw new Error(verdict.summary);
}

/** A pull request that is closed or pushed to stops counting on its old head, which another may still have. */
async function publishLeftBehind(gate: LeasedGate, branch: string): Promise<void> {
  const noted = await gate.notes.pullOf(gate.project, branch);
  if (!noted) return;
  const atOldHead = (await pullRequestsOf(gate.repository).open()).filter(({ head }) => head === noted.head);
  const [remaining] = atOldHead;
  if (remaining && !atOldHead.some(({ number }) => number === noted.number)) await publishPull(gate, remaining.number);
}

/**
 * Publishes the gate of every open pull request whose branch has this name, in any fork, since one that opens, closes or
 * is merged changes the reviews of the others. `known` are open, and may be too new for GitHub's list.
 */
async function publishBranch(gate: LeasedGate, branch: string, known: number[] = []): Promise<void> {
  await publishLeftBehind(gate, branch);
  await notePulls(gate, branch);
  const open = (await pullRequestsOf(gate.repository).open()).filter((pull) => pull.branch === branch);
  for (const number of new Set([...known, ...open.map((pull) => pull.number)])) await publishPull(gate, number);
}

/** Publishes a job's gate, from what GitHub and the store say at this moment. */
export async function doJob(gate: LeasedGate, subject: JobSubject): Promise<void> {
  if ("queued" in subject) {
    await publishGate(() => judge(gate.store, { mergeQueueCommit: subject.queued }, gate), unlessPublished(gate));
  } else if ("branch" in subject) {
    await publishBranch(gate, subject.branch);
  } else {
    const { head, state } = await getPull(gate.repository, subject.pullRequest);
    await publishBranch(gate, head.ref, state === "open" ? [subject.pullRequest] : []);
  }
}

/** The numbers of the open pull requests whose check is missing, or is not what their review calls for. */
export async function outOfDate(gate: ProjectGate): Promise<number[]> {
  const onGitHub = pullRequestsOf(gate.repository);
  const open = await onGitHub.open();
  const numbers: number[] = [];
  for (const pull of open) {
    // The one list answers for all of them, so GitHub is not asked again for each.
    const pullRequests = { ...onGitHub, open: async () => open, withNumber: async () => pull };
    const { verdict } = await judge({ ...gate.store, pullRequests }, { pullRequest: pull.number }, gate);
    if (!(await gate.notes.isPublished(gate.project, pull.head, verdict))) numbers.push(pull.number);
  }
  return numbers;
}
