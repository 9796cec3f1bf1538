import { subscribe } from "node:diagnostics_channel";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Server } from "node:net";
import { join } from "node:path";
import { Server as TlsServer } from "node:tls";
import { arrivalOf } from "../loopback/arrival.ts";
import { refuseOtherHost } from "../loopback/host-guard.ts";
import { listen } from "../loopback/listen.ts";
import { toNodeListener } from "../loopback/node-listener.ts";
import { pairedRoute } from "../loopback/paired-route.ts";
import { networkOrigins } from "../loopback/pairing/announce.ts";
import { asksForPrivateFile, type ServedFolder } from "../loopback/private-files.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { refuse } from "../route/errors.ts";
import { routeHosts } from "./dev-route.ts";
import { arrivalTickets } from "./next-arrivals.ts";

interface RequestStart {
  request: IncomingMessage;
  response: ServerResponse;
  server: Server;
}

/** Not a 401, at which the overlay stops asking: a request that came while Next.js was starting gets this too. */
function unknownCaller(): Response {
  return refuse(503, {
    error: "unknown_caller",
    reason:
      "Maple cannot tell who sent this request. Try again. If it goes on, let /api/maple/ pass the app's middleware unchanged.",
  });
}

/**
 * Next.js has no place for a plugin's middleware, so the route gets a loopback server of its own, in the same process,
 * and a rewrite leads there. Gives that server's origin.
 */
export async function startNextRoute(
  projectDir: string,
  allowedHosts: readonly string[],
  basePath = "",
): Promise<string> {
  const route = await pairedRoute({
    cwd: projectDir,
    env: process.env,
    ...routeHosts(allowedHosts),
    appPath: basePath || "/",
    routePath: basePath + ROUTE_PATH,
  });

  // Next.js keeps its connections for good, and answers 500 if one closes as it sends a request. So none is ever closed
  // from this end, and none holds the process open.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    toNodeListener((request) => forwarded(request, incoming))(incoming, response);
  });
  server.unref().on("connection", (socket) => socket.unref());

  const tickets = arrivalTickets();
  const seen = new WeakSet<Server>();
  const served: ServedFolder[] = [[`${basePath}/`, join(projectDir, "public")]];
  // Node announces each request here before the server's own code sees it.
  subscribe("http.server.request.start", (message) => {
    const { request, response, server: app } = message as RequestStart;
    if (app === server) return;
    // Next.js does not tell a plugin where it listens, so the link is printed at the first request.
    if (!seen.has(app)) route.announce(networkOrigins(app.address(), app instanceof TlsServer));
    seen.add(app);
    // A request cannot be answered from here, but it can be sent to a path at which the route has nothing.
    if (asksForPrivateFile(request.url ?? "", served)) request.url = `${basePath}${ROUTE_PATH}/private-file`;
    if (request.url?.includes(`${ROUTE_PATH}/`)) tickets.issue(request, response);
  });

  // The route's guards must judge the host that the browser asked for, which the rewrite has replaced.
  async function forwarded(request: Request, incoming: IncomingMessage): Promise<Response> {
    const isRewritten = request.headers.has("x-forwarded-host");
    const arrival = tickets.arrivalFor(incoming) ?? (isRewritten ? undefined : arrivalOf(incoming));
    if (!arrival) return unknownCaller();
    const host = arrival.header("host") ?? "";
    const refusal = refuseOtherHost(request.headers.get("host")) ?? refuseOtherHost(host, () => true);
    if (refusal) return refusal;
    const { method, body, signal } = request;
    const { pathname, search } = new URL(request.url);
    const headers = new Headers(request.headers);
    headers.set("host", host);
    const init = { method, headers, body, signal, duplex: "half" };
    return route.answer(new Request(`http://${host}${pathname}${search}`, init), arrival);
  }

  return `http://127.0.0.1:${await listen(server, 0)}`;
}
