import { type Context, Hono } from "hono";
import { aboutRoutes } from "./about.ts";
import { approvalRoutes } from "./approvals.ts";
import { commentRoutes } from "./comments.ts";
import { errorResponse, noSuchPath } from "./errors.ts";
import { eventRoutes } from "./events.ts";
import { guard, type OriginCheck } from "./guard.ts";
import { mediaRoutes } from "./media.ts";
import { overlayScriptRoutes } from "./overlay-script.ts";
import type { RouteEnv, Visit } from "./visit.ts";

export const ROUTE_PATH = "/api/maple";

export type Handler = (request: Request) => Promise<Response>;

export interface RouteOptions {
  basePath?: string | undefined;
  /** Says who is calling, or refuses them by throwing or with a response. Headers that it sets on `c` are sent. */
  admit(c: Context): Visit | Response | Promise<Visit | Response>;
  /** Other origins that may call, with CORS. */
  allowsOrigin?: OriginCheck;
  /** Routes that pass the guard but need no admission, such as sign-in. */
  open?: Hono | undefined;
  /** More routes for those admitted. */
  admitted?: Hono<RouteEnv> | undefined;
  /** False where the host cannot stream: `/events` is then off, and the overlay polls. */
  streams?: boolean | undefined;
  /** Turns whatever was thrown into an answer, for a host with a log of its own. */
  onError?(error: Error, c: Context): Response;
}

/** The route, apart from who may call it and where it keeps things. */
export function createRoute(options: RouteOptions): Handler {
  const { basePath = ROUTE_PATH, admit, open, admitted, streams = true, onError = errorResponse } = options;
  const app = new Hono<RouteEnv>({ strict: false }).basePath(basePath);
  app.onError(onError).notFound(noSuchPath);

  app.route("/", overlayScriptRoutes);
  app.use(guard(options.allowsOrigin));
  if (open) app.route("/", open);
  app.use(async (c, next) => {
    const visit = await admit(c);
    if (visit instanceof Response) return visit;
    c.set("visit", visit);
    // So that the overlay need not find out by a 404, which would show in the page's console.
    if (!streams) c.header("maple-poll", "1");
    return next();
  });
  for (const routes of [aboutRoutes, commentRoutes, approvalRoutes, mediaRoutes]) app.route("/", routes);
  if (streams) app.route("/", eventRoutes);
  if (admitted) app.route("/", admitted);

  return async (request) => app.fetch(request);
}
