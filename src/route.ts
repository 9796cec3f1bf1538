import { readRouteOptions, servesRoute } from "./config/route.ts";
import type { Env } from "./config/variables.ts";
import { isMapleError } from "./review/error.ts";
import { createRoute } from "./route/core.ts";
import { githubRoute } from "./route/github/route.ts";
import type { HandlerOptions } from "./route/options.ts";
import { storeRoute } from "./route/store-route.ts";

export type { HandlerOptions };

/**
 * Maple's route, from a `Request` to a `Response`. It serves wherever it is mounted, production included.
 *
 * @example createMapleHandler({ github: { owner: "acme", repo: "shop", clientId, sessionSecret }, branch })
 */
export function createMapleHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  return "github" in options ? githubRoute(options) : storeRoute(options);
}

/**
 * The route of a deployed preview, set up from variables. In production it answers 404 unless `MAPLE_PREVIEW` is 1.
 *
 * @example export const GET = handlerFromEnv(process.env);
 */
export function handlerFromEnv(
  env: object,
  { basePath }: Pick<HandlerOptions, "basePath"> = {},
): (request: Request) => Promise<Response> {
  // A worker's `env` has bindings among its variables, but only Maple's and the hosts' own names are read.
  const variables = env as Env;
  try {
    if (!servesRoute(variables)) return async () => Response.json({ error: "not_found" }, { status: 404 });
    return githubRoute({ ...readRouteOptions(variables), basePath });
  } catch (error) {
    if (!isMapleError(error)) throw error;
    // Throwing would take the whole preview down. This way the overlay loads, and shows the reason.
    console.error(error.message);
    return createRoute({ basePath, admit: () => Promise.reject(error) });
  }
}
