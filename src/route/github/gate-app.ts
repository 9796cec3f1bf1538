import { type Judgement, judge } from "../../gate/judge.ts";
import { publishGate } from "../../gate/publish.ts";
import { checkRunPublisher } from "../../gate/publishers.ts";
import { asInstallation, openRepository, RecentMap } from "../../github/index.ts";
import { ledgerStore } from "../../stores/github/store.ts";
import type { Store } from "../../stores/store.ts";
import type { GitHubHandlerOptions } from "../options.ts";

export type PublishAsApp = (branch: string, callersStore: Store, pullRequest: number | undefined) => Promise<Judgement>;

/** Gives a function that publishes a branch's verdict as the gate App, if the route has the App's key. */
export function publisherFor(options: GitHubHandlerOptions): PublishAsApp | undefined {
  const { gate, github, requireApproval = false } = options;
  if (!gate) return undefined;
  const { owner, repo, apiUrl, trustedAuthors } = github;
  const repository = openRepository({ owner, repo, ...asInstallation({ ...gate, apiUrl }) });
  const appsStores = new RecentMap<number | undefined, Store>(100);

  return (branch, callersStore, pullRequest) => {
    const appsStore = appsStores.get(pullRequest) ?? ledgerStore(repository, { trustedAuthors, pullRequest });
    appsStores.set(pullRequest, appsStore);
    async function judgeNow(): Promise<Judgement> {
      const asApp = await judge(appsStore, { branch }, { requireApproval });
      // An App that may only write checks cannot read a private repository's pull requests. The caller can.
      return asApp.sha ? asApp : judge(callersStore, { branch }, { requireApproval });
    }
    return publishGate(judgeNow, checkRunPublisher(repository, gate.appId));
  };
}
