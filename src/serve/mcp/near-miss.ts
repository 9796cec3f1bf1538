import type { MiddlewareHandler } from "hono";
import { ROUTE_PATH } from "../../route/core.ts";
import { refuse } from "../../route/errors.ts";
import { ownOrigin, type Team, type TeamEnv } from "../team.ts";
import { MCP_PATH } from "./route.ts";

/** Where other servers have their MCP endpoint, and the addresses that a project's page shows beside ours. */
const NEAR_MISSES = ["", "/mcp", "/sse", "/api/mcp", ROUTE_PATH];

/** Tells an MCP client that was given a wrong address the right one, where it would get a page or a bare 404. */
export function pointToMcp(team: Team): MiddlewareHandler<TeamEnv> {
  return async (c, next) => {
    if (!NEAR_MISSES.includes(c.req.path.replace(/\/$/, ""))) return next();
    const postsJson = c.req.method === "POST" && c.req.header("content-type")?.includes("json");
    if (!postsJson && !c.req.header("accept")?.includes("text/event-stream")) return next();
    const reason = `This is not Maple's MCP address. Connect to ${ownOrigin(team, c)}${MCP_PATH} instead.`;
    return refuse(404, { error: "not_found", reason });
  };
}
