import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { ServeSettings } from "../config/serve.ts";
import type { Limiter } from "./access/limits.ts";
import type { GateJobs } from "./gate-jobs/jobs.ts";
import type { Log } from "./log.ts";
import type { Notices } from "./notices/notices.ts";
import type { TeamReviews } from "./reviews/reviews.ts";
import type { Session } from "./storage/registry.ts";
import type { TeamStorage } from "./storage/storage.ts";

/** The parts of a running team server. */
export interface Team {
  settings: ServeSettings;
  storage: TeamStorage;
  reviews: TeamReviews;
  limiter: Limiter;
  gateJobs: GateJobs | undefined;
  notices: Notices;
  log: Log;
  /** Aborted when the server begins to stop, so that a request which is waiting can answer. */
  stopping: AbortSignal;
}

/** A session, and the secret in the cookie that came with this request. */
export interface Browser {
  session: Session;
  secret: string;
}

export type TeamEnv = {
  Bindings: HttpBindings;
  /** The first two are for the request's line in the log. */
  Variables: { client?: string; project?: string; browser?: Browser };
};

export type TeamContext = Context<TeamEnv>;

/** The server's address as its caller knows it. */
export function ownOrigin({ settings }: Team, c: Context): string {
  return settings.publicOrigin ?? new URL(c.req.url).origin;
}
