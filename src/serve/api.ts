import { type Context, Hono } from "hono";
import { isMapleError, MapleError } from "../review/error.ts";
import { isTrusted } from "../review/trusted.ts";
import { createRoute, ROUTE_PATH } from "../route/core.ts";
import { errorResponse, refuse } from "../route/errors.ts";
import { isOwnOrigin } from "../route/guard.ts";
import type { RouteEnv } from "../route/visit.ts";
import { addressOf } from "./access/address.ts";
import { identify, type TeamCaller } from "./access/callers.ts";
import { dropNeedlessChoices, type PageNames, settleDoubts } from "./access/doubts.ts";
import { ALLOWANCES } from "./access/limits.ts";
import { hasOrigin } from "./access/origins.ts";
import { readableRefusal, unlistedOrigin } from "./access/unlisted-origin.ts";
import { presentable, tooMany } from "./failure.ts";
import { inviteRoute } from "./invite-route.ts";
import { branchInBody, namesIn } from "./page-names.ts";
import { SIGN_OUT_PATH, signOutRoute } from "./sign-out-route.ts";
import { BOARD_PATH, storeRoutes } from "./store-routes.ts";
import { ownOrigin, type Team, type TeamContext } from "./team.ts";
import { pullNumberIn, visitOf } from "./visit.ts";

/** In requests. A picture is many times a comment's size. */
const UPLOAD_COST = 5;
const MAX_STREAMS_PER_CLIENT = 1_000;

export function refuseTooMany(waitSeconds: number): Response {
  const response = errorResponse(tooMany(waitSeconds));
  response.headers.set("retry-after", String(waitSeconds));
  return response;
}

/** Neither project's preview may use the other's credential, nor one preview another's pass. */
function assertFromItsOrigin(team: Team, c: Context, { project, pass }: TeamCaller): void {
  const from = c.req.header("origin") ?? pass?.origin;
  if (from === undefined) return;
  if (pass && pass.origin !== from) {
    throw new MapleError("other_origin", {
      kind: "forbidden",
      problem: "This credential is not for the page that sent it, so the request was refused.",
      fix: "Sign in again from this page.",
    });
  }
  if (!hasOrigin(project, from)) throw unlistedOrigin(ownOrigin(team, c), from, project.id);
}

/** The sign-in page is told what the page says of itself, so that it need not ask. */
function sendToSignIn(team: Team, c: Context, error: string, reason: string): Response {
  const { project, branch } = namesIn(c);
  const signIn = new URL("/sign-in", ownOrigin(team, c));
  if (project) signIn.searchParams.set("project", project);
  if (branch) signIn.searchParams.set("branch", branch);
  const response = refuse(401, { error, reason, signIn: signIn.href });
  response.headers.set("www-authenticate", "Bearer");
  return response;
}

/** A whole team's agents may share a token, and their heartbeats must not use up what its comments need. */
const accountOf = (c: TeamContext, { client }: TeamCaller) => (c.req.path === BOARD_PATH ? `board:${client}` : client);

/** The route, for whoever has a token or a pass. */
export function apiHandler(team: Team): (c: TeamContext) => Promise<Response> {
  const { limiter, log } = team;
  const { registry } = team.storage;
  const streams = new Map<string, number>();
  /** Decided before the route runs, but answered inside it, so that a refusal has CORS headers too. */
  const decisions = new WeakMap<Request, TeamCaller | Response>();

  async function visitFor(c: Context, caller: TeamCaller, names: PageNames) {
    // Whatever is in doubt, somebody who asks to be signed out must be.
    const isLeaving = c.req.path === ROUTE_PATH + SIGN_OUT_PATH;
    const { restsOnChoice } = isLeaving ? { restsOnChoice: false } : await settleDoubts(registry, caller, names);
    // An overlay begins with this request, in which it names only what its page does.
    if (c.req.method === "GET" && c.req.path === `${ROUTE_PATH}/comments`) {
      await dropNeedlessChoices(registry, caller, names).catch((error) => presentable(log, error));
    }
    async function stillAdmitted() {
      const now = await identify(registry, c.req.header("authorization"), names.branch);
      if (!now || now.onlyBranch !== caller.onlyBranch) return false;
      return !now.pass || hasOrigin(now.project, now.pass.origin);
    }
    const visit = visitOf(team, caller, pullNumberIn(c.req.query("pullRequest")), stillAdmitted);
    const canInvite = caller.pass !== undefined && isTrusted(caller.user);
    const hasMail = team.settings.mail !== undefined;
    return { ...visit, team: { canInvite, hasMail, ...(restsOnChoice && { restsOnChoice }) } };
  }

  async function admit(c: Context) {
    let caller = decisions.get(c.req.raw) as TeamCaller | Response;
    if (caller instanceof Response) return caller;
    assertFromItsOrigin(team, c, caller);
    const names = namesIn(c);
    const hasSeveralInvitations = caller.onlyBranch !== undefined && (caller.session?.invitations.length ?? 0) > 1;
    if (hasSeveralInvitations && !names.branch) {
      names.branch = await branchInBody(c.req.raw);
      caller = (await identify(registry, c.req.header("authorization"), names.branch)) ?? caller;
    }
    return visitFor(c, caller, names).catch((error) => {
      if (!isMapleError(error) || error.kind !== "unauthenticated") throw error;
      return sendToSignIn(team, c, error.code, error.message);
    });
  }

  const admitted = new Hono<RouteEnv>()
    .route("/", storeRoutes)
    .route("/", inviteRoute(team))
    .route("/", signOutRoute(team));

  const answerError = (error: unknown) => errorResponse(presentable(log, error));
  const route = createRoute({
    admit,
    admitted,
    allowsOrigin: async (origin) => (await registry.list("project")).some((project) => hasOrigin(project, origin)),
    onError: answerError,
  });

  function holdStream(c: TeamContext, client: string): boolean {
    const count = (by: number) => {
      const open = (streams.get(client) ?? 0) + by;
      if (open > 0) streams.set(client, open);
      else streams.delete(client);
      return open;
    };
    if (c.env.outgoing.destroyed) return false;
    c.env.outgoing.once("close", () => count(-1));
    return count(1) <= MAX_STREAMS_PER_CLIENT;
  }

  async function decide(c: TeamContext): Promise<TeamCaller | Response> {
    const caller = await identify(registry, c.req.header("authorization"), namesIn(c).branch);
    if (!caller) {
      const waitSeconds = limiter.spend(`api:${addressOf(c)}`, ALLOWANCES.stranger);
      if (waitSeconds) return refuseTooMany(waitSeconds);
      const reason = c.req.header("authorization")?.includes("maple_token_")
        ? "This token has been revoked, or was copied only in part. An owner can make a new one."
        : "You are not signed in, or your access has ended. Sign in, or follow an invitation.";
      return sendToSignIn(team, c, "signed_out", reason);
    }
    c.set("client", caller.client);
    c.set("project", caller.project.id);
    const { method, path } = c.req;
    const cost = method === "POST" && path.startsWith(`${ROUTE_PATH}/media`) ? UPLOAD_COST : 1;
    const waitSeconds = limiter.spend(accountOf(c, caller), caller.pass ? ALLOWANCES.reviewer : ALLOWANCES.token, cost);
    if (waitSeconds) return refuseTooMany(waitSeconds);
    return path.startsWith(`${ROUTE_PATH}/events`) && !holdStream(c, caller.client) ? refuseTooMany(60) : caller;
  }

  async function answer(c: TeamContext): Promise<Response> {
    const request = c.req.raw;
    if (request.method === "OPTIONS" || /^\/api\/maple\/[\w.-]+\.js$/.test(c.req.path)) {
      const waitSeconds = limiter.spend(`open:${addressOf(c)}`, ALLOWANCES.open);
      decisions.set(request, refuse(401, { error: "signed_out", reason: "Only the overlay's script is open." }));
      return waitSeconds ? refuseTooMany(waitSeconds) : route(request);
    }
    const decision = await decide(c).catch(answerError);
    decisions.set(request, decision);
    return decision instanceof Response ? route(request) : limiter.inTurn(accountOf(c, decision), () => route(request));
  }

  /** The page is told why it was refused, unless it has sent a credential that was never handed to it. */
  async function explainUnlisted(c: TeamContext, origin: string): Promise<Response | undefined> {
    const decision = decisions.get(c.req.raw);
    const caller = decision instanceof Response ? undefined : decision;
    if (caller && caller.pass?.origin !== origin) return undefined;
    const project = caller?.project.id ?? namesIn(c).project;
    try {
      // A damaged project lists no origin, and adding one is not its cure. Looking it up says what is.
      await (project ? registry.get("project", project) : identify(registry, c.req.header("authorization")));
    } catch (error) {
      return readableRefusal(c.req.raw, origin, presentable(log, error));
    }
    return readableRefusal(c.req.raw, origin, unlistedOrigin(ownOrigin(team, c), origin, project));
  }

  return async (c) => {
    const response = await answer(c);
    const origin = c.req.header("origin");
    // The route's guard gives CORS headers to every origin that a project lists.
    const isHidden = response.status === 403 && !response.headers.has("access-control-allow-origin");
    return (isHidden && origin && !isOwnOrigin(c.req.raw) && (await explainUnlisted(c, origin))) || response;
  };
}
