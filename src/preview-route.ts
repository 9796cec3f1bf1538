import { type Handler, ROUTE_PATH } from "./route/core.ts";
import { handlerFromEnv } from "./route.ts";

let mounted: { basePath: string; route: Handler } | undefined;

/** Next.js takes its base path off a request, and the path of the sign-in's cookie has to have it. */
function asBrowserSent(request: Request): Request {
  // Next.js replaces this expression with the value when it builds.
  const base = typeof process === "undefined" ? undefined : process.env.__NEXT_ROUTER_BASEPATH;
  const { origin, pathname, search } = new URL(request.url);
  if (!base || pathname.startsWith(base + ROUTE_PATH)) return request;
  const { method, headers, body, signal } = request;
  const init = { method, headers, body, signal, duplex: "half" };
  return new Request(origin + base + pathname + search, init);
}

/**
 * The route of a deployed preview, set up from the process's variables, under whichever base path the app has. The
 * Vite plugin leaves it out of a production build, where it answers 404.
 *
 * @example export const loader = ({ request }) => handler(request);
 */
export function handler(received: Request): Promise<Response> {
  const request = asBrowserSent(received);
  const { pathname } = new URL(request.url);
  const basePath = pathname.slice(0, Math.max(0, pathname.indexOf(`${ROUTE_PATH}/`))) + ROUTE_PATH;
  // Not before the first request: a framework also loads its routes to build them, and on its dev server.
  if (mounted?.basePath !== basePath) {
    mounted = { basePath, route: handlerFromEnv(globalThis.process?.env ?? {}, { basePath }) };
  }
  return mounted.route(request);
}
