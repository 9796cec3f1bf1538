import { relative, sep } from "node:path";
import type { Context } from "hono";
import { forgettingLogins } from "../agent/logins/folder.ts";
import { withEditedFiles } from "../agent/places/keep-edited.ts";
import { branchOfCall } from "../agent/session.ts";
import { readPullRequest } from "../config/deployment.ts";
import { type Env, variable } from "../config/variables.ts";
import { checkoutId } from "../git/checkout-id.ts";
import { expandCommit } from "../git/repository.ts";
import type { OpenProject } from "../project/open-project.ts";
import { openProject } from "../project/open-project.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import { createRoute, type Handler } from "../route/core.ts";
import type { Visit } from "../route/visit.ts";
import { type HostCheck, refuseOtherHost } from "./host-guard.ts";
import { loginKeeper } from "./login-route.ts";

interface Serving {
  /** Instead of the branch that is checked out at each request. */
  branch?: string | undefined;
  /** False for a deployed site, of which the working tree says nothing. */
  servesWorkingTree?: boolean;
}

/** The developer, on their own machine's store. Nobody signs in. */
export async function localVisit(
  project: OpenProject,
  { branch, servesWorkingTree = true }: Serving = {},
): Promise<Visit> {
  const { store, checkout, env, requireApproval } = project;
  const root = servesWorkingTree ? checkout.root() : undefined;
  const commit = variable(env, "MAPLE_COMMIT") ?? (root && (await expandCommit(root, "HEAD")));

  return {
    user: await project.user(),
    store: forgettingLogins(store, checkout.folder),
    served: {
      branch: branchOfCall(project, branch),
      commit,
      pullRequest: readPullRequest(env),
      checkout: root && checkoutId(root),
      folder: root && relative(root, checkout.folder).replaceAll(sep, "/"),
    },
    servedNow: async () => (await localVisit(project, { branch, servesWorkingTree })).served,
    requireApproval,
    completeAnchor: (anchor) => withEditedFiles(root, anchor),
    doubtAbout: async (name) => (await store.reviewOf(name)).doubt?.message,
    formerNames: () => store.formerNamesOf(branchOfCall(project, branch)),
  };
}

export interface LocalRouteOptions extends Serving {
  cwd: string;
  env: Env;
  basePath?: string | undefined;
  /** Host names to accept beside loopback's. */
  allowsHost?: HostCheck | undefined;
  /** What `maple review` serves. A login that is kept for one site goes to no other. */
  site?: string | undefined;
}

/** Decides who is calling. `asDeveloper` gives the visit of the developer themselves. */
type Admission = (c: Context, asDeveloper: () => Promise<Visit>) => Promise<Visit>;

/**
 * The route over a project on this machine. Bad settings fail here, not at the first comment. Without `admit` every
 * caller is the developer, so whatever listens on a port uses `pairedRoute`.
 */
export async function localRoute(
  { cwd, env, basePath, allowsHost, site, ...serving }: LocalRouteOptions,
  admit: Admission = (_, asDeveloper) => asDeveloper(),
): Promise<Handler> {
  const project = await openProject(cwd, env);
  const logins = loginKeeper(project, site);
  const asDeveloper = async () => logins.mark(await localVisit(project, serving));
  const route = createRoute({ basePath, admit: (c) => admit(c, asDeveloper), admitted: logins.routes });
  const isOurs: HostCheck = (hostname) => isLoopbackHost(hostname) || (allowsHost?.(hostname) ?? false);
  return async (request) =>
    refuseOtherHost(request.headers.get("host") ?? new URL(request.url).host, isOurs) ?? route(request);
}
