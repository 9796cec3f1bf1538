import { relative, sep } from "node:path";
import type { Context } from "hono";
import { forgettingLogins } from "../agent/logins/folder.ts";
import { branchOfCall } from "../agent/session.ts";
import { readPullRequest } from "../config/deployment.ts";
import { type Env, variable } from "../config/variables.ts";
import { checkoutId } from "../git/checkout-id.ts";
import { expandCommit } from "../git/repository.ts";
import { keepIfEdited } from "../git/source-file.ts";
import type { OpenProject } from "../project/open-project.ts";
import { openProject } from "../project/open-project.ts";
import type { Anchor } from "../review/anchor.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import { MAX_USES_SHOWN } from "../review/limits.ts";
import { parseSource } from "../review/source.ts";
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

  // A dev server's line numbers are the working tree's, which no commit may hold.
  async function withBlob<Place extends { source?: string | undefined }>(place: Place): Promise<Place> {
    const source = parseSource(place.source);
    const blob = root && source && (await keepIfEdited(root, source.path));
    return blob ? { ...place, blob } : place;
  }

  async function completeAnchor(anchor: Anchor): Promise<Anchor> {
    const uses = anchor.usedAt?.map((use, index) => (index < MAX_USES_SHOWN ? withBlob(use) : use));
    const [own, place, definedAt, usedAt] = await Promise.all([
      withBlob(anchor),
      anchor.place && withBlob(anchor.place),
      anchor.definedAt && withBlob(anchor.definedAt),
      uses && Promise.all(uses),
    ]);
    return { ...own, ...(place && { place }), ...(definedAt && { definedAt }), ...(usedAt && { usedAt }) };
  }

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
    completeAnchor,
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
