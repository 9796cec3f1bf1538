import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import type { HostCheck } from "../loopback/host-guard.ts";
import type { PairedRoute } from "../loopback/paired-route.ts";
import { ROUTE_PATH } from "../route/core.ts";

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void) => void;

/**
 * The hosts that the dev server itself was told to accept: all, or names, where `.example.com` and `*.example.com` cover
 * subdomains. An IP address always passes, for a phone that has paired: only a name can be pointed at another machine.
 */
function hostsOf(allowed: true | readonly string[]): HostCheck {
  return (hostname) =>
    allowed === true ||
    isIP(hostname.replace(/^\[|\]$/g, "")) !== 0 ||
    allowed.some((name) => {
      const pattern = name.toLowerCase().replace(/^\*+/, "");
      return pattern.startsWith(".") ? `.${hostname}`.endsWith(pattern) : hostname === pattern;
    });
}

/** What a dev server's list of allowed hosts means for the route. */
export function routeHosts(allowed: true | readonly string[]) {
  const ownNames = allowed === true ? [] : allowed.map((name) => name.toLowerCase());
  return { allowsHost: hostsOf(allowed), ownNames };
}

export function asMiddleware(route: PairedRoute): Middleware {
  return (request, response, next) => {
    if (request.url?.startsWith(`${ROUTE_PATH}/`)) route.serve(request, response).catch(next);
    else next();
  };
}
