import { readMergeQueueCommit, readPullRequest } from "../config/deployment.ts";
import { variable } from "../config/variables.ts";
import { type Judgement, judge, judgeMergeQueue, ledgerGate } from "../gate/judge.ts";
import { publishGate } from "../gate/publish.ts";
import { expandCommit } from "../git/repository.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { decideGate } from "../review/verdict.ts";
import type { Snapshot } from "../stores/store.ts";
import { deployedRoute } from "./deployed-route.ts";
import { publisherOf, siteOf } from "./github-gate.ts";
import type { Workspace } from "./workspace.ts";

export interface GateRequest {
  branch?: string | undefined;
  publish?: boolean | undefined;
}

/** For a review that is kept apart from any pull request. */
async function judgeStore(workspace: Workspace, branch: string): Promise<Judgement> {
  const { store } = await workspace.backend();
  const snapshot = await store
    .read(branch)
    .catch((error): Snapshot => ({ comments: [], approvals: [], hints: [], unreadable: messageOf(error) }));
  const head =
    snapshot.pullRequest?.head ??
    variable(workspace.env, "MAPLE_COMMIT") ??
    (await expandCommit(workspace.cwd, `refs/heads/${branch}`)) ??
    (await expandCommit(workspace.cwd, "HEAD"));
  const verdict = decideGate({ ...snapshot, head, requireApproval: workspace.settings.requireApproval });
  return { branch, sha: head ?? null, verdict, hints: snapshot.hints };
}

/** What `maple gate` does. */
export async function runGate(workspace: Workspace, request: GateRequest): Promise<Judgement> {
  const { env, settings } = workspace;
  const { store, routeUrl, requireApproval } = settings;
  const queued = readMergeQueueCommit(env);
  if (store.kind !== "github") {
    if (!request.publish)
      return queued ? judgeMergeQueue(queued) : judgeStore(workspace, workspace.branch(request.branch));
    throw new MapleError("nowhere_to_publish", {
      problem: `The gate was not published: comments are in the ${store.kind} store, not on a pull request.`,
      fix:
        store.kind === "server"
          ? "The team server publishes the gate itself, once it has a GitHub App."
          : "Set MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO and GITHUB_TOKEN, or leave out --publish.",
    });
  }

  const pullRequest = readPullRequest(env);
  // A job that a comment starts has the default branch and its commit in its variables, so the number goes first.
  const branch = request.branch ?? (pullRequest ? undefined : workspace.currentBranch());
  const subject = { branch, pullRequest, commit: variable(env, "MAPLE_COMMIT") };
  const gate = ledgerGate(siteOf(store, workspace), requireApproval);
  const judgeNow = async () => (queued ? judgeMergeQueue(queued) : judge(gate, subject));
  if (!request.publish) return judgeNow();
  if (queued || !routeUrl) return publishGate(judgeNow, publisherOf(store, workspace));

  // That route publishes a check run, and a commit status beside it would have to pass as well.
  const named = branch ?? (await judgeNow()).branch ?? workspace.branch();
  return { ...(await deployedRoute(routeUrl, store.token, env).refreshGate(named)), hints: [] };
}
