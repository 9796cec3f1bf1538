import { type Judgement, judge, ledgerGate } from "../../gate/judge.ts";
import { publishGate } from "../../gate/publish.ts";
import { checkRunPublisher } from "../../gate/publishers.ts";
import { asInstallation } from "../../github/app.ts";
import type { Site } from "../../stores/github/read.ts";
import { openSite } from "../../stores/github/store.ts";
import type { GitHubHandlerOptions } from "../options.ts";

export type AppGate = (branch: string, callersSite: Site) => Promise<Judgement>;

/** Publishes a branch's verdict as the gate App, if the route has its key. */
export function appGate({
  gate,
  github,
  pullRequest,
  requireApproval = false,
}: GitHubHandlerOptions): AppGate | undefined {
  if (!gate) return undefined;
  const { owner, repo, apiUrl, trustedAuthors } = github;
  const site = openSite({ owner, repo, trustedAuthors, ...asInstallation({ ...gate, apiUrl }) });
  const publisher = checkRunPublisher(site.repository, gate.appId);

  return (branch, callersSite) =>
    publishGate(async () => {
      const subject = { branch, pullRequest };
      const asApp = await judge(ledgerGate(site, requireApproval), subject);
      // An App that may only write checks cannot read a private repository's pull requests. The caller can.
      return asApp.sha ? asApp : judge(ledgerGate(callersSite, requireApproval), subject);
    }, publisher);
}
