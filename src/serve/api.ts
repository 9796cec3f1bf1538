import { type Context, Hono } from "hono";
import { MapleError } from "../review/error.ts";
import { isTrusted } from "../review/trusted.ts";
import { createRoute, ROUTE_PATH } from "../route/core.ts";
import { errorResponse, refuse } from "../route/errors.ts";
import type { RouteEnv } from "../route/visit.ts";
import { addressOf } from "./access/address.ts";
import { identify, type TeamCaller } from "./access/callers.ts";
import { ALLOWANCES } from "./access/limits.ts";
import { hasOrigin } from "./access/origins.ts";
import { presentable, tooMany } from "./failure.ts";
import { inviteRoute } from "./invite-route.ts";
import { BOARD_PATH, storeRoutes } from "./store-routes.ts";
import { ownOrigin, type Team, type TeamContext } from "./team.ts";
import { pullNumberIn, type TeamVisit, visitOf } from "./visit.ts";

/** In requests. A picture is many times a comment's size. */
const UPLOAD_COST = 5;
const MAX_STREAMS_PER_CLIENT = 1_000;

export function refuseTooMany(waitSeconds: number): Response {
  const response = errorResponse(tooMany(waitSeconds));
  response.headers.set("retry-after", String(waitSeconds));
  return response;
}

/** Neither project's preview may use the other's credential, nor one preview another's pass. */
function assertFromItsOrigin({ project, pass }: TeamCaller, origin: string | undefined): void {
  const from = origin ?? pass?.origin;
  if (from === undefined) return;
  const isForThisPage = !pass || pass.origin === from;
  if (isForThisPage && hasOrigin(project, from)) return;
  throw new MapleError("other_origin", {
    kind: "forbidden",
    problem: "This credential is not for the page that sent it, so the request was refused.",
    fix: "Sign in again from this page. If that fails, ask the team to add its origin to the project.",
  });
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

  function admit(c: Context) {
    const caller = decisions.get(c.req.raw) as TeamCaller | Response;
    if (caller instanceof Response) return caller;
    assertFromItsOrigin(caller, c.req.header("origin"));
    const authorization = c.req.header("authorization");
    const pullRequest = pullNumberIn(c.req.query("pullRequest"));
    const visit = visitOf(team, caller, pullRequest, async () => Boolean(await identify(registry, authorization)));
    const canInvite = caller.pass !== undefined && isTrusted(caller.user);
    return { ...visit, team: { canInvite, hasMail: "mail" in team.settings && Boolean(team.settings.mail) } };
  }

  const admitted = new Hono<RouteEnv>()
    .route("/", storeRoutes)
    .route("/", inviteRoute(team))
    .delete("/auth/session", async (c) => {
      // The whole session, or the next "Sign in" on a shared computer would let anybody straight back in.
      const { pass } = (c.var.visit as TeamVisit).caller;
      if (pass) await registry.remove("session", pass.session);
      return c.json({});
    });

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
    const caller = await identify(registry, c.req.header("authorization"));
    if (!caller) {
      const waitSeconds = limiter.spend(`api:${addressOf(c)}`, ALLOWANCES.stranger);
      if (waitSeconds) return refuseTooMany(waitSeconds);
      const response = refuse(401, {
        error: "signed_out",
        reason: "You are not signed in, or your access has ended. Sign in, or follow an invitation.",
        signIn: `${ownOrigin(team, c)}/sign-in`,
      });
      response.headers.set("www-authenticate", "Bearer");
      return response;
    }
    c.set("client", caller.client);
    c.set("project", caller.project.id);
    const { method, path } = c.req;
    const cost = method === "POST" && path.startsWith(`${ROUTE_PATH}/media`) ? UPLOAD_COST : 1;
    const waitSeconds = limiter.spend(accountOf(c, caller), caller.pass ? ALLOWANCES.reviewer : ALLOWANCES.token, cost);
    if (waitSeconds) return refuseTooMany(waitSeconds);
    return path.startsWith(`${ROUTE_PATH}/events`) && !holdStream(c, caller.client) ? refuseTooMany(60) : caller;
  }

  return async (c) => {
    const request = c.req.raw;
    if (request.method === "OPTIONS" || /^\/api\/maple\/[\w.-]+\.js$/.test(c.req.path)) {
      const waitSeconds = limiter.spend(`open:${addressOf(c)}`, ALLOWANCES.open);
      decisions.set(request, refuse(401, { error: "signed_out", reason: "Only the overlay's script is open." }));
      return waitSeconds ? refuseTooMany(waitSeconds) : route(request);
    }
    const decision = await decide(c).catch(answerError);
    decisions.set(request, decision);
    return decision instanceof Response ? route(request) : limiter.inTurn(accountOf(c, decision), () => route(request));
  };
}
