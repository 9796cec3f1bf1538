import { judge } from "../gate/judge.ts";
import { publishGate } from "../gate/publish.ts";
import { GATE_NAME, saysApprovalRequired, statusPublisher } from "../gate/publishers.ts";
import { findStatus, type GitHubRepository, hasCheckRun, isDenied, statusOf } from "../github/index.ts";
import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";

/** Each commit that is looked at takes two requests. */
const MAX_COMMITS = 10;

/** Commits on which the gate may have been published: the head, those that were reviewed, and other heads. */
async function likelyCommits(store: Store, branch: string): Promise<string[]> {
  const { comments, pullRequest } = await store.read(branch);
  const reviewed = comments.flatMap(({ commit }) => commit ?? []).reverse();
  const otherHeads = (await store.pullRequests?.open())?.map((pull) => pull.head) ?? [];
  return [...new Set([...(pullRequest ? [pullRequest.head] : []), ...reviewed, ...otherHeads])].slice(0, MAX_COMMITS);
}

/** For `catch`. A commit that a dev server showed may never have been pushed. */
function ifUnknownCommit(error: unknown): false {
  if (statusOf(error) === 404 || statusOf(error) === 422) return false;
  throw error;
}

interface GateInUse {
  kind: "status" | "check-run" | "unknown";
  requiresApproval?: boolean;
}

/** How the gate is published in this repository, as the first commit that has it shows. */
async function gateInUse(repository: GitHubRepository, commits: string[]): Promise<GateInUse> {
  let seesCheckRuns = true;
  function ifHidden(error: unknown): false {
    if (!isDenied(error)) throw error;
    seesCheckRuns = false;
    return false;
  }
  let hasStatus = false;
  for (const sha of commits) {
    const hasRun = seesCheckRuns && hasCheckRun(repository, sha, GATE_NAME).catch(ifUnknownCommit).catch(ifHidden);
    if (await hasRun) return { kind: "check-run" };
    const status = await findStatus(repository, sha, GATE_NAME).catch(ifUnknownCommit);
    if (!status) continue;
    hasStatus = true;
    // A workflow that failed did not get as far as its settings.
    if (status.state === "error") continue;
    return { kind: "status", requiresApproval: saysApprovalRequired(status.description ?? "") };
  }
  return { kind: hasStatus || seesCheckRuns ? "status" : "unknown" };
}

const USE_THE_APP = "Give the agent's job MAPLE_GATE_TOKEN and MAPLE_GATE_APP_ID.";

interface JobSettings {
  hasAppId: boolean;
  requireApproval: boolean;
}

/**
 * Publishes a commit status for an agent in a job, unless a gate App publishes here. GitHub requires a status and a
 * check run of one name both to pass, and nothing would bring this status up to date again.
 */
export async function publishFromJob(repository: GitHubRepository, store: Store, branch: string, job: JobSettings) {
  const inUse: GateInUse = job.hasAppId
    ? { kind: "check-run" }
    : await gateInUse(repository, await likelyCommits(store, branch));
  if (inUse.kind === "check-run") {
    const problem = "A gate App publishes it in this repository, and only that App's token can.";
    throw new MapleError("gate_is_apps", { problem, fix: USE_THE_APP });
  }
  if (inUse.kind === "unknown") {
    throw new MapleError("gate_kind_unknown", {
      problem: "GITHUB_TOKEN cannot read check runs, so Maple cannot tell whether a gate App publishes it.",
      fix: "Give the agent's job the permission `checks: read`.",
    });
  }
  // The agent's job is seldom given the repository's variables, and must not pass what the workflow would hold.
  const rules = { requireApproval: job.requireApproval || inUse.requiresApproval === true };
  return publishGate(() => judge(store, { branch }, rules), statusPublisher(repository, rules));
}
