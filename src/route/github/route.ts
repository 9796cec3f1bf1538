import type { Context } from "hono";
import { publishAfterChanges } from "../../gate/publish.ts";
import { assertRepositoryName, currentUser, GITHUB_API, isDenied, statusOf, webUrlOf } from "../../github/index.ts";
import { assertSafeForSecrets } from "../../review/hosts.ts";
import { createRoute, type Handler, ROUTE_PATH } from "../core.ts";
import type { GitHubHandlerOptions } from "../options.ts";
import { signedOut } from "../signed-out.ts";
import type { Visit } from "../visit.ts";
import type { GitHubCaller } from "./callers.ts";
import { bearerOf, callers } from "./callers.ts";
import { publisherFor } from "./gate-app.ts";
import { refreshRoutes } from "./refresh.ts";
import { sessions } from "./session.ts";
import { signInRoutes } from "./sign-in.ts";

/** Finds out who the caller is, if need be. False if GitHub no longer accepts their token. */
async function identify(caller: GitHubCaller, afresh: boolean): Promise<boolean> {
  try {
    if (afresh || !caller.user) caller.user = await currentUser(caller.repository.client);
  } catch (error) {
    if (statusOf(error) === 401) return false;
    // A bot's token has no user, and may still read.
    if (!isDenied(error) && !caller.user) throw error;
  }
  return true;
}

/**
 * The number that the page was built with, since some hosts tell only the build. It can be believed: it only chooses
 * among the pull requests that have the branch, and the caller's own token is what reaches them.
 */
function pullRequestOfPage(c: Context): number | undefined {
  const number = c.req.query("pullRequest") ?? "";
  return /^[1-9]\d{0,9}$/.test(number) ? Number(number) : undefined;
}

/** The route of a deployed preview. It holds no GitHub token of its own: each call is made with the reviewer's. */
export function githubRoute(options: GitHubHandlerOptions): Handler {
  const { github, branch, commit, basePath = ROUTE_PATH, requireApproval = false, streams = false } = options;
  const { owner, repo, clientId, apiUrl } = github;
  assertRepositoryName(owner, repo);
  assertSafeForSecrets(apiUrl ?? GITHUB_API, "MAPLE_GITHUB_API");
  const sealing = { secret: github.sessionSecret, path: basePath };
  const session = sessions({ clientId, apiUrl }, sealing);
  const callerWith = callers(options);
  const publish = publisherFor(options);

  async function admit(c: Context): Promise<Visit> {
    const pullRequest = options.pullRequest ?? pullRequestOfPage(c);
    const pullRequestUrl = pullRequest ? `${webUrlOf(apiUrl)}/${owner}/${repo}/pull/${pullRequest}` : undefined;
    const common = { served: { branch, commit, pullRequest, pullRequestUrl }, requireApproval };
    // The cookie first: the app, or a proxy in front of it, may add an authorization header of its own.
    const signedIn = await session.token(c);
    const token = signedIn ?? bearerOf(c.req.raw);
    const caller = token ? callerWith(token, pullRequest) : undefined;
    if (!caller || !(await identify(caller, c.req.path.endsWith("/me")))) {
      return { ...common, ...signedOut(options.media !== undefined), github: { linked: false } };
    }
    const { user = null } = caller;
    const store = publish
      ? publishAfterChanges(caller.store, (changed) => publish(changed, caller.store, pullRequest))
      : caller.store;
    return { ...common, user, store, hasToken: !signedIn, github: { linked: user !== null, login: user?.id } };
  }

  const open = signInRoutes({ clientId, apiUrl }, session, sealing);
  open.route("/", refreshRoutes(options, callerWith, publish));
  return createRoute({ basePath, admit, open, streams });
}
