import { Hono } from "hono";
import { branchFor, type RouteEnv, type Visit } from "./visit.ts";

/** Proxies commonly drop a connection that is silent for 30 s. */
const HEARTBEAT_MS = 20_000;
/** How long a person whose access has ended may go on seeing the review. A token shows nobody anything. */
const ADMISSION_CHECK_MS = 3_000;
/** A tab also reads again when it gets the focus, so this is the delay only for one that stands beside the terminal. */
const SERVED_CHECK_MS = 2_000;

/** Calls back when a dev server goes on to another branch or commit. Returns its clean-up. */
function watchServed({ served, servedNow }: Visit, onChange: (branch: string | undefined) => void): () => void {
  if (!servedNow) return () => {};
  let last = served;
  let isWatching = true;
  let timer = setTimeout(check, SERVED_CHECK_MS);
  async function check() {
    // Git may be in the middle of something. The next check will see the outcome.
    const now = (await servedNow?.().catch(() => undefined)) ?? last;
    if (!isWatching) return;
    if (now.branch !== last.branch || now.commit !== last.commit) onChange(now.branch);
    last = now;
    timer = setTimeout(check, SERVED_CHECK_MS);
  }
  return () => {
    isWatching = false;
    clearTimeout(timer);
  };
}

/** Calls back once the caller is no longer admitted. Returns its clean-up. */
function watchAdmission({ stillAdmitted, hasToken }: Visit, onEnd: () => void): () => void {
  if (!stillAdmitted) return () => {};
  let isChecking = false;
  async function check() {
    // Checks must not pile up on a storage that is slow.
    if (isChecking) return;
    isChecking = true;
    if ((await stillAdmitted?.().catch(() => true)) === false) onEnd();
    isChecking = false;
  }
  const timer = setInterval(check, hasToken ? HEARTBEAT_MS : ADMISSION_CHECK_MS);
  return () => clearInterval(timer);
}

interface Subject {
  branch: string;
  /** Whether the request named the branch. If not, the stream follows the one that is served. */
  isNamed: boolean;
}

function watchStore({ store }: Visit, branch: string, onChange: () => void): () => void {
  const unwatchComments = store.watch(branch, onChange);
  const unwatchAgents = store.agents.watch(branch, onChange);
  return () => {
    unwatchComments();
    unwatchAgents();
  };
}

function watchReview(visit: Visit, { branch, isNamed }: Subject, onChange: () => void): () => void {
  let watched = branch;
  let unwatchStore = watchStore(visit, watched, onChange);
  const unwatchServed = watchServed(visit, (served = watched) => {
    if (!isNamed && served !== watched) {
      unwatchStore();
      watched = served;
      unwatchStore = watchStore(visit, watched, onChange);
    }
    onChange();
  });
  return () => {
    unwatchServed();
    unwatchStore();
  };
}

function changeStream(visit: Visit, subject: Subject, signal: AbortSignal): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let stop = () => {};
  return new ReadableStream(
    {
      start(controller) {
        // One unread "change" says all that a second would, so a stalled client costs no memory.
        const send = (text: string) => (controller.desiredSize ?? 0) > 0 && controller.enqueue(encoder.encode(text));
        const unwatch = watchReview(visit, subject, () => send("event: change\ndata: {}\n\n"));
        const heartbeat = setInterval(() => send(": still here\n\n"), HEARTBEAT_MS);
        const unwatchAdmission = watchAdmission(visit, close);
        let open = true;
        stop = () => {
          if (!open) return;
          open = false;
          unwatch();
          unwatchAdmission();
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

export const eventRoutes = new Hono<RouteEnv>().get("/events", (c) => {
  const { method, signal } = c.req.raw;
  const subject = { branch: branchFor(c), isNamed: Boolean(c.req.query("branch")) };
  // Hono answers HEAD by running GET and dropping the body, which would leave the watch running.
  return new Response(method === "HEAD" ? null : changeStream(c.var.visit, subject, signal), {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    },
  });
});
