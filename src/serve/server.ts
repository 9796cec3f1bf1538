import { once, setMaxListeners } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { ServeSettings } from "../config/serve.ts";
import { listen } from "../loopback/listen.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { HOUR_MS, sweepExpired } from "./access/credentials.ts";
import { createLimiter } from "./access/limits.ts";
import { createApp } from "./app.ts";
import { appRepositories } from "./gate-jobs/app-repositories.ts";
import { openGateJobs } from "./gate-jobs/jobs.ts";
import type { Log } from "./log.ts";
import { openNotices } from "./notices/notices.ts";
import { openReviews } from "./reviews/reviews.ts";
import type { TeamStorage } from "./storage/storage.ts";

/** Within the 10 s that Docker allows before it kills. */
const DRAIN_MS = 8_000;
/** Longer than proxies keep an idle connection, so that it is never the server that closes one as a request sets out. */
const KEEP_ALIVE_MS = 125_000;

interface Options {
  settings: ServeSettings;
  storage: TeamStorage;
  log: Log;
  host: string;
  port: number;
}

export interface RunningServer {
  /** Where it listens, as this machine reaches it. */
  origin: string;
  /** Finishes the requests that have begun, ends event streams, and takes no more. */
  stop(): Promise<void>;
}

export async function startServer({ settings, storage, log, host, port }: Options): Promise<RunningServer> {
  await storage.check();
  const asApp = settings.gate && appRepositories({ ...settings.gate, apiUrl: settings.githubApi });
  const reviews = openReviews(settings, storage, asApp, log);
  const gateJobs = asApp && openGateJobs({ settings, storage, reviews, log }, asApp);
  const stopper = new AbortController();
  const stopping = stopper.signal;
  setMaxListeners(0, stopping);
  const notices = openNotices({ settings, storage, reviews, log, stopping });
  const app = createApp({
    settings,
    storage,
    reviews,
    limiter: createLimiter(),
    gateJobs,
    notices,
    log,
    stopping,
  });
  const answer = getRequestListener(app.fetch);
  const streams = new Set<ServerResponse>();

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: 120_000 }, (request, response) => {
    if (request.url?.startsWith(`${ROUTE_PATH}/events`)) streams.add(response);
    response.once("close", () => {
      streams.delete(response);
      if (stopping.aborted) server.closeIdleConnections();
    });
    if (stopping.aborted) response.setHeader("connection", "close");
    answer(request, response);
  });
  const bound = await listen(server, port, host);
  const reached = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  const origin = `http://${reached.includes(":") ? `[${reached}]` : reached}:${bound}`;

  const sweep = () => sweepExpired(storage.registry).catch((error) => log("warn", "sweep_failed", { error }));
  const sweeper = setInterval(sweep, HOUR_MS);
  gateJobs?.start();
  notices.start(origin);

  return {
    origin,
    async stop() {
      stopper.abort();
      clearInterval(sweeper);
      const noticesStopped = notices.stop();
      const closed = once(server.close(), "close");
      // Their clients connect again, to this server's successor.
      for (const stream of streams) stream.destroy();
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await closed;
      clearTimeout(deadline);
      await Promise.all([gateJobs?.stop(), noticesStopped]);
    },
  };
}
