import { GATE_NAME, type Publisher, statusPublisher } from "../gate/publishers.ts";
import { type GitHubRepository, hasCheckRun, hasCommitStatus, isDenied, statusOf } from "../github/index.ts";
import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";

/** Each commit that is looked at takes two requests. */
const MAX_COMMITS = 10;

/** Commits on which the gate may have been published: the head, those that were reviewed, and other heads. */
async function* likelyCommits(store: Store, head: string, branch: string | null): AsyncGenerator<string> {
  yield head;
  const comments = branch ? (await store.read(branch)).comments : [];
  const reviewed = comments.flatMap(({ commit }) => commit ?? []).reverse();
  const otherHeads = (await store.pullRequests?.open())?.map((pull) => pull.head) ?? [];
  yield* [...new Set([head, ...reviewed, ...otherHeads])].slice(1, MAX_COMMITS);
}

/** For `catch`. A commit that a dev server showed may never have been pushed. */
function ifUnknownCommit(error: unknown): false {
  if (statusOf(error) === 404 || statusOf(error) === 422) return false;
  throw error;
}

/** How the gate is published in this repository, as the first commit that has it shows. */
async function kindInUse(repository: GitHubRepository, commits: AsyncIterable<string>) {
  let seesCheckRuns = true;
  function ifHidden(error: unknown): false {
    if (!isDenied(error)) throw error;
    seesCheckRuns = false;
    return false;
  }
  for await (const sha of commits) {
    const hasRun = seesCheckRuns && hasCheckRun(repository, sha, GATE_NAME).catch(ifUnknownCommit).catch(ifHidden);
    if (await hasRun) return "check-run";
    if (await hasCommitStatus(repository, sha, GATE_NAME).catch(ifUnknownCommit)) return "status";
  }
  return seesCheckRuns ? "status" : "unknown";
}

const USE_THE_APP = "Give the agent's job MAPLE_GATE_TOKEN and MAPLE_GATE_APP_ID.";

/**
 * Publishes a commit status for an agent in a job, unless a gate App publishes here. GitHub requires a status and a
 * check run of one name both to pass, and nothing would bring this status up to date again.
 */
export function jobStatusPublisher(repository: GitHubRepository, store: Store, hasAppId: boolean): Publisher {
  const publish = statusPublisher(repository);
  return async (sha, judgement) => {
    const kind = hasAppId ? "check-run" : await kindInUse(repository, likelyCommits(store, sha, judgement.branch));
    if (kind === "status") return publish(sha, judgement);
    if (kind === "check-run") {
      const problem = "A gate App publishes it in this repository, and only that App's token can.";
      throw new MapleError("gate_is_apps", { problem, fix: USE_THE_APP });
    }
    throw new MapleError("gate_kind_unknown", {
      problem: "GITHUB_TOKEN cannot read check runs, so Maple cannot tell whether a gate App publishes it.",
      fix: "Give the agent's job the permission `checks: read`.",
    });
  };
}
