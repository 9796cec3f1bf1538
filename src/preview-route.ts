import { type Handler, ROUTE_PATH } from "./route/core.ts";
import { handlerFromEnv } from "./route.ts";

let mounted: { basePath: string; route: Handler } | undefined;

/**
 * The route of a deployed preview, set up from the process's variables, under whichever base path the app has. The
 * Vite plugin leaves it out of a production build, where it answers 404.
 *
 * @example export const loader = ({ request }) => handler(request);
 */
export function handler(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  const basePath = pathname.slice(0, Math.max(0, pathname.indexOf(`${ROUTE_PATH}/`))) + ROUTE_PATH;
  // Not before the first request: a framework also loads its routes to build them, and on its dev server.
  if (mounted?.basePath !== basePath) {
    mounted = { basePath, route: handlerFromEnv(globalThis.process?.env ?? {}, { basePath }) };
  }
  return mounted.route(request);
}
