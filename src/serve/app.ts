import { Hono, type MiddlewareHandler } from "hono";
import { refuseOtherHost } from "../loopback/host-guard.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { errorResponse } from "../route/errors.ts";
import { addressOf } from "./access/address.ts";
import { ALLOWANCES } from "./access/limits.ts";
import { apiHandler, refuseTooMany } from "./api.ts";
import { presentable } from "./failure.ts";
import { receiveWebhook } from "./gate-jobs/webhook.ts";
import { pointToMcp } from "./mcp/near-miss.ts";
import { MCP_PATH, mcpHandler } from "./mcp/route.ts";
import { pageRoutes } from "./pages/routes.tsx";
import { BOARD_PATH } from "./store-routes.ts";
import type { Team, TeamEnv } from "./team.ts";

/** Everything that a team server answers. */
export function createApp(team: Team): Hono<TeamEnv> {
  const { settings, storage, limiter, log } = team;
  const publicHost = settings.publicOrigin && new URL(settings.publicOrigin).hostname;
  const isOurs = (hostname: string) => hostname === publicHost || isLoopbackHost(hostname);

  const mcp = mcpHandler(team);

  const limited: MiddlewareHandler<TeamEnv> = async (c, next) => {
    const waitSeconds = limiter.spend(`open:${addressOf(c)}`, ALLOWANCES.open);
    return waitSeconds ? refuseTooMany(waitSeconds) : next();
  };

  return (
    new Hono<TeamEnv>()
      .onError((error) => errorResponse(presentable(log, error)))
      // Before the Host guard and the log: a load balancer asks by the machine's address, every few seconds.
      .get("/health", limited, async (c) => {
        await storage.checkHealth();
        return c.json({ status: "ok" }, 200, { "cache-control": "no-store" });
      })
      .use(async (c, next) => {
        const started = performance.now();
        await next();
        if (c.req.path === BOARD_PATH && c.res.ok) return;
        const { client, project } = c.var;
        const ms = Math.round(performance.now() - started);
        // Without the query, which may hold an invitation.
        log("info", "request", {
          method: c.req.method,
          path: c.req.path.slice(0, 200),
          status: c.res.status,
          ms,
          project,
          client,
        });
      })
      .use(async (c, next) => refuseOtherHost(c.req.header("host"), isOurs) ?? next())
      .use(pointToMcp(team))
      .all(MCP_PATH, mcp)
      .all(`${MCP_PATH}/`, mcp)
      .all(`${ROUTE_PATH}/*`, apiHandler(team))
      .post("/webhook", limited, (c) => receiveWebhook(team, c))
      .route("/", pageRoutes(team))
  );
}
