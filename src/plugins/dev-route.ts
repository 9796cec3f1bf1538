import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import type { HostCheck } from "../loopback/host-guard.ts";
import { toNodeListener } from "../loopback/node-listener.ts";
import { localRoute } from "../loopback/route.ts";
import { ROUTE_PATH } from "../route/core.ts";

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void) => void;

/**
 * The hosts that the dev server itself was told to accept: all, or names, where `.example.com` and `*.example.com` cover
 * subdomains. An IP address always passes, for a phone on the same network: only a name can be pointed at another machine.
 */
export function hostsOf(allowed: true | readonly string[]): HostCheck {
  return (hostname) =>
    allowed === true ||
    isIP(hostname.replace(/^\[|\]$/g, "")) !== 0 ||
    allowed.some((name) => {
      const pattern = name.toLowerCase().replace(/^\*+/, "");
      return pattern.startsWith(".") ? `.${hostname}`.endsWith(pattern) : hostname === pattern;
    });
}

/** The route, as a dev server's middleware. */
export async function devRoute(projectDir: string, allowsHost: HostCheck): Promise<Middleware> {
  const listener = toNodeListener(await localRoute({ cwd: projectDir, env: process.env, allowsHost }));
  return (request, response, next) => {
    if (request.url?.startsWith(`${ROUTE_PATH}/`)) listener(request, response).catch(next);
    else next();
  };
}
