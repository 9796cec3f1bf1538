import { assertBranch } from "../../review/branch-name.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { readJson } from "../../route/body.ts";
import { ROUTE_PATH } from "../../route/core.ts";
import { errorResponse, refuse } from "../../route/errors.ts";
import { addressOf } from "../access/address.ts";
import { identify } from "../access/callers.ts";
import { ALLOWANCES } from "../access/limits.ts";
import { refuseTooMany } from "../api.ts";
import { ownOrigin, type Team, type TeamContext } from "../team.ts";
import { pullNumberIn } from "../visit.ts";
import type { McpEndpoint } from "./endpoint.ts";

export const MCP_PATH = `${ROUTE_PATH}/mcp`;

/** One revision, 2025-03-26, lets a request hold several messages. */
const MAX_BATCH = 20;

function refuseStranger(team: Team, c: TeamContext): Response {
  const problem = c.req.header("authorization")
    ? "That is not a project's token, or it has been revoked."
    : "The request has no token.";
  const reason = `${problem} An owner makes one at ${ownOrigin(team, c)}/projects. Send it in the header Authorization, as Bearer <token>.`;
  const response = refuse(401, { error: "no_token", reason });
  // Some clients show only this header.
  response.headers.set("www-authenticate", `Bearer error="invalid_token", error_description="${reason}"`);
  return response;
}

/** The protocol's guard against DNS rebinding. No preview is let in either, since a page must never hold a token. */
function assertFromNoOtherSite(team: Team, c: TeamContext): void {
  const origin = c.req.header("origin");
  if (origin === undefined || origin === ownOrigin(team, c)) return;
  throw new MapleError("other_origin", {
    kind: "forbidden",
    problem: "The MCP endpoint takes no request from a web page.",
    fix: "Connect from an agent, which sends no Origin header.",
  });
}

function readAddress(c: TeamContext) {
  const { branch, pullRequest: number, agent } = c.req.query();
  const pullRequest = pullNumberIn(number);
  if (number && !pullRequest) {
    throw new MapleError("bad_pull_request", {
      kind: "invalid",
      problem: "The address has a pullRequest that is not a number.",
      fix: "Give the pull request's number, as in ?pullRequest=12, or leave it out.",
    });
  }
  return {
    branch: branch ? assertBranch(branch) : undefined,
    pullRequest,
    agentName: oneLine(agent ?? "", 60) || undefined,
  };
}

function tooLongBatch(): MapleError {
  return new MapleError("batch_too_long", {
    kind: "too_large",
    problem: `The request has more than ${MAX_BATCH} messages, so nothing was done.`,
    fix: "Send them one at a time.",
  });
}

/** MCP over HTTP, for whoever has a project's token. */
export function mcpHandler(team: Team): (c: TeamContext) => Promise<Response> {
  const { limiter } = team;
  const { registry } = team.storage;
  let endpoint: Promise<McpEndpoint> | undefined;

  return async (c) => {
    const authorization = c.req.header("authorization");
    const caller = await identify(registry, authorization);
    const waitSeconds =
      caller && !caller.pass
        ? limiter.spend(caller.client, ALLOWANCES.token)
        : limiter.spend(`api:${addressOf(c)}`, ALLOWANCES.stranger);
    if (waitSeconds) return refuseTooMany(waitSeconds);
    assertFromNoOtherSite(team, c);
    if (!caller || caller.pass) return refuseStranger(team, c);
    c.set("client", caller.client);
    c.set("project", caller.project.id);

    const address = readAddress(c);
    const body = c.req.method === "POST" ? await readJson(c.req.raw) : undefined;
    if (Array.isArray(body)) {
      if (body.length > MAX_BATCH) return errorResponse(tooLongBatch());
      const batchSeconds = limiter.spend(caller.client, ALLOWANCES.token, body.length);
      if (batchSeconds) return refuseTooMany(batchSeconds);
    }
    // The SDK and the tools take memory that a server with no such agent can do without.
    endpoint ??= import("./endpoint.ts").then(({ openEndpoint }) => openEndpoint(team));
    const stillAdmitted = async () => Boolean(await identify(registry, authorization));
    return (await endpoint)(c.req.raw, body, { caller, stillAdmitted, ...address });
  };
}
