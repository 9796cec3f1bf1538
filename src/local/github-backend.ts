import { readPullRequest } from "../config/deployment.ts";
import { bucketFromEnv, mediaRepositoryFromEnv } from "../config/media.ts";
import type { GitHubSettings } from "../config/settings.ts";
import { judge, ledgerGate } from "../gate/judge.ts";
import { publishGate } from "../gate/publish.ts";
import { isDenied } from "../github/refusal.ts";
import { currentUser } from "../github/repository.ts";
import type { Author } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { storeOn } from "../stores/github/store.ts";
import type { Backend } from "./backend.ts";
import { deployedRoute } from "./deployed-route.ts";
import { publisherOf, siteOf } from "./github-gate.ts";
import type { Workspace } from "./workspace.ts";

/** GitHub names no user for a workflow's or an App's token. */
const NOBODY: Author = { id: "guest", name: "Guest", provenance: "guest" };

export function githubBackend(settings: GitHubSettings, workspace: Workspace): Backend {
  const { env, reader } = workspace;
  const { routeUrl, gate, requireApproval } = workspace.settings;
  const site = siteOf(settings, workspace);
  const pullRequest = readPullRequest(env);
  const route = routeUrl ? deployedRoute(routeUrl, settings.token, env) : undefined;
  // The hook shows no pictures, and must not fail over their settings.
  const media = reader === "hook" ? [] : [mediaRepositoryFromEnv(env, settings.token), bucketFromEnv(env)];
  let user: Author | undefined;

  return {
    store: storeOn(site, pullRequest),
    media: media.find(Boolean),

    async user() {
      user ??= await currentUser(site.repository.client).catch((error) => {
        if (isDenied(error)) return NOBODY;
        throw error;
      });
      return user;
    },

    async image({ connector, key }, branch) {
      const own = media.find((each) => each?.connector === connector);
      if (own) return own.get(key);
      if (route) return route.image(key, branch);
      throw new MapleError("media_out_of_reach", {
        problem: "It is in the preview's media store, which this machine does not know.",
        fix: `Set MAPLE_URL to the preview's route, or ${connector === "s3" ? "MAPLE_S3_URL" : "MAPLE_MEDIA_REPO"} as the preview has it.`,
      });
    },

    // The store's own hints say when a branch has no pull request.
    explainEmpty: async () => undefined,

    async refreshGate(branch) {
      await route?.refreshGate(branch);
      if (!gate) return;
      const judgeNow = () => judge(ledgerGate(site, requireApproval), { branch, pullRequest });
      await publishGate(judgeNow, publisherOf(settings, workspace));
    },
  };
}
