import type { Context } from "hono";
import { assertSafeForSecrets, GITHUB_API, webUrlOf } from "../../github/address.ts";
import { isDenied, statusOf } from "../../github/refusal.ts";
import { assertRepositoryName, currentUser } from "../../github/repository.ts";
import { createRoute, type Handler, ROUTE_PATH } from "../core.ts";
import { appGate } from "../gate/app-gate.ts";
import { refreshRoutes } from "../gate/refresh.ts";
import type { GitHubHandlerOptions } from "../options.ts";
import { signedOut } from "../signed-out.ts";
import type { Visit } from "../visit.ts";
import { bearerOf, type Caller, callers } from "./callers.ts";
import { sessions } from "./session.ts";
import { signInRoutes } from "./sign-in.ts";

/** Finds out who the caller is, if need be. False if GitHub no longer accepts their token. */
async function identify(caller: Caller, afresh: boolean): Promise<boolean> {
  try {
    if (afresh || !caller.user) caller.user = await currentUser(caller.site.repository.client);
  } catch (error) {
    if (statusOf(error) === 401) return false;
    // A bot's token has no user, and may still read.
    if (!isDenied(error) && !caller.user) throw error;
  }
  return true;
}

/** The route of a deployed preview. It holds no GitHub token of its own: each call is made with the reviewer's. */
export function githubRoute(options: GitHubHandlerOptions): Handler {
  const {
    github,
    branch,
    commit,
    pullRequest,
    basePath = ROUTE_PATH,
    requireApproval = false,
    streams = false,
  } = options;
  const { owner, repo, clientId, apiUrl } = github;
  assertRepositoryName(owner, repo);
  assertSafeForSecrets(apiUrl ?? GITHUB_API, "MAPLE_GITHUB_API");
  const sealing = { secret: github.sessionSecret, path: basePath };
  const session = sessions({ clientId, apiUrl }, sealing);
  const callerWith = callers(options);
  const publish = appGate(options);
  const pullRequestUrl = pullRequest ? `${webUrlOf(apiUrl)}/${owner}/${repo}/pull/${pullRequest}` : undefined;
  const common = { served: { branch, commit, pullRequest, pullRequestUrl }, requireApproval };

  async function admit(c: Context): Promise<Visit> {
    // The cookie first: the app, or a proxy in front of it, may add an authorization header of its own.
    const token = (await session.token(c)) ?? bearerOf(c.req.raw);
    const caller = token ? callerWith(token) : undefined;
    if (!caller || !(await identify(caller, c.req.path.endsWith("/me")))) {
      return { ...common, ...signedOut("github", options.media), github: { linked: false } };
    }
    const { user = null, store, media, site } = caller;
    const afterChange = async (changed: string) => void (await publish?.(changed, site));
    return { ...common, user, store, media, github: { linked: user !== null, login: user?.id }, afterChange };
  }

  const open = signInRoutes({ clientId, apiUrl }, session, sealing);
  open.route("/", refreshRoutes(options, callerWith, publish));
  return createRoute({ basePath, admit, open, streams });
}
