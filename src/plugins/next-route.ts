import { createServer } from "node:http";
import { refuseOtherHost } from "../loopback/host-guard.ts";
import { listen } from "../loopback/listen.ts";
import { toNodeListener } from "../loopback/node-listener.ts";
import { localRoute } from "../loopback/route.ts";
import { hostsOf } from "./dev-route.ts";

/**
 * Next.js has no place for a plugin's middleware, so the route gets a loopback server of its own, in the same process,
 * and a rewrite leads there. Gives that server's origin.
 */
export async function startNextRoute(projectDir: string, allowedHosts: readonly string[]): Promise<string> {
  const route = await localRoute({ cwd: projectDir, env: process.env, allowsHost: hostsOf(allowedHosts) });

  // The route's guards must judge the host that the browser asked for, which the rewrite has moved to another header.
  async function forwarded(request: Request): Promise<Response> {
    const { method, body, signal } = request;
    const url = new URL(request.url);
    const host = request.headers.get("x-forwarded-host") ?? url.host;
    const refusal = refuseOtherHost(request.headers.get("host")) ?? refuseOtherHost(host, () => true);
    if (refusal) return refusal;
    const headers = new Headers(request.headers);
    headers.set("host", host);
    const init = { method, headers, body, signal, duplex: "half" };
    return route(new Request(`http://${host}${url.pathname}${url.search}`, init));
  }

  // Next.js keeps its connections for good, and answers 500 if one closes as it sends a request. So none is ever closed
  // from this end, and none holds the process open.
  const server = createServer({ keepAliveTimeout: 0 }, toNodeListener(forwarded));
  server.unref().on("connection", (socket) => socket.unref());
  return `http://127.0.0.1:${await listen(server, 0)}`;
}
