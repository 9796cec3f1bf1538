import { Hono } from "hono";
import { branchFor, type RouteEnv, type Visit } from "./visit.ts";

/** Proxies commonly drop a connection that is silent for 30 s. */
const HEARTBEAT_MS = 20_000;

function changeStream(visit: Visit, branch: string, signal: AbortSignal): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let stop = () => {};
  return new ReadableStream(
    {
      start(controller) {
        // One unread "change" says all that a second would, so a stalled client costs no memory.
        const send = (text: string) => (controller.desiredSize ?? 0) > 0 && controller.enqueue(encoder.encode(text));
        const unwatch = visit.store.watch(branch, () => send("event: change\ndata: {}\n\n"));
        const heartbeat = setInterval(async () => {
          if ((await visit.stillAdmitted?.().catch(() => true)) === false) close();
          else send(": still here\n\n");
        }, HEARTBEAT_MS);
        let open = true;
        stop = () => {
          if (!open) return;
          open = false;
          unwatch();
          clearInterval(heartbeat);
          signal.removeEventListener("abort", close);
        };
        function close() {
          if (open) controller.close();
          stop();
        }
        signal.addEventListener("abort", close);
        send("event: ready\ndata: {}\n\n");
        if (signal.aborted) close();
      },
      cancel: () => stop(),
    },
    { highWaterMark: 64 },
  );
}

export const eventRoutes = new Hono<RouteEnv>().get(
  "/events",
  (c) =>
    // Hono answers HEAD by running GET and dropping the body, which would leave the watch running.
    new Response(c.req.raw.method === "HEAD" ? null : changeStream(c.var.visit, branchFor(c), c.req.raw.signal), {
      headers: {
        "content-type": "text/event-stream",
        "cache-control": "no-store, no-transform",
        "x-accel-buffering": "no",
      },
    }),
);
