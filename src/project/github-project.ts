import type { ProjectSettings } from "../config/settings.ts";
import { type GitHubSettings, isJobToken } from "../config/store.ts";
import { type Env, variable } from "../config/variables.ts";
import { type GateSubject, type Judgement, judge } from "../gate/judge.ts";
import { publishAfterChanges, publishGate } from "../gate/publish.ts";
import { checkRunPublisher, statusPublisher } from "../gate/publishers.ts";
import { openRepository, type TokenWording } from "../github/index.ts";
import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";
import { withPreviewPictures } from "./github-pictures.ts";
import { publishFromJob } from "./job-status.ts";
import { previewRouteAt } from "./preview-route.ts";

const GATE_TOKEN: TokenWording = {
  name: "MAPLE_GATE_TOKEN",
  renew: "An installation token lasts one hour, and its hour is over: make a new one.",
  grant: (permission) =>
    `If the check run is another App's, set MAPLE_GATE_APP_ID to the id of this token's App. That App needs '${permission}'.`,
};

/** Adds to the store on GitHub what only a review on a pull request has: a preview's pictures, and a check to publish. */
export function completeGitHubProject(ledger: Store, github: GitHubSettings, settings: ProjectSettings, env: Env) {
  const { previewRoute, gateApp } = settings;
  const route = previewRoute ? previewRouteAt(previewRoute, github.token, env) : undefined;
  const repository = openRepository(github);
  const publisher = gateApp
    ? checkRunPublisher(openRepository({ ...github, token: gateApp.token, credential: GATE_TOKEN }), gateApp.appId)
    : statusPublisher(repository, settings);

  async function publish(subject: GateSubject): Promise<Judgement> {
    const judgeNow = () => judge(ledger, subject, settings);
    if (!route || subject.mergeQueueCommit) return publishGate(judgeNow, publisher);
    // That route publishes a check run, and a commit status beside it would have to pass as well.
    if (subject.branch) return route.refreshGate(subject.branch);
    const { branch, hints, verdict } = await judgeNow();
    if (branch) return route.refreshGate(branch);
    throw new MapleError("no_branch", {
      problem: "The gate was not published, since no branch is known.",
      fix: hints[0] ?? verdict.summary,
    });
  }

  const store = withPreviewPictures(ledger, env, github.token, route);
  const job = { ...settings, hasAppId: variable(env, "MAPLE_GATE_APP_ID") !== undefined };
  const refresh = (branch: string) =>
    route || gateApp ? publish({ branch }) : publishFromJob(repository, ledger, branch, job);
  // What a person's token writes starts the workflow, which then publishes the gate.
  const publishesFromHere = route || gateApp || isJobToken(github.token);
  return { store: publishesFromHere ? publishAfterChanges(store, refresh) : store, publish, refresh };
}
