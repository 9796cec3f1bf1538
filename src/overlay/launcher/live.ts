import { onUnmount } from "../../anchor/on-unmount.ts";
import type { LauncherShell } from "./shell.ts";

const POLL_MS = 3_000;
/** Polling goes on at this pace while a stream is open, because a stream can die without an error. */
const SLOWEST_POLL_MS = 30_000;
/** Tools that wait for a quiet network would wait for ever if the stream opened with the page. */
const FIRST_POLL_MS = 1_000;

// The two messages that a tab sends to the other tabs of its origin.
const TAKING_THE_LEAD = true;
const COMMENTS_CHANGED = false;

/** An event's lines start with a field name. A heartbeat is a line that starts with a colon. */
const EVENT_LINE = /^\w/m;

/** The wait doubles with each failure. `lastMs` is 0 after the first poll. */
function nextDelayMs(lastMs: number, ok: boolean): number {
  if (ok) return lastMs ? POLL_MS : FIRST_POLL_MS;
  return Math.min(lastMs * 2 || POLL_MS, SLOWEST_POLL_MS);
}

/**
 * Calls `shell.refresh` when the comments may have changed, and returns the function that starts afresh.
 *
 * A browser allows six connections to a host, so only one tab opens the stream: the leader, which is the tab last
 * looked at. It tells the other tabs of changes, and they also poll while they are visible.
 */
export function watchRoute(shell: Pick<LauncherShell, "request" | "mustPoll" | "refresh" | "signal">): () => void {
  const { signal } = shell;
  const tabs = new BroadcastChannel("maple");
  let stream: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let delayMs = 0;
  let streamWorks = false;
  let leading = false;

  async function poll() {
    if (document.hidden || signal.aborted) return;
    const status = await shell.refresh();
    clearTimeout(timer);
    // Only signing in changes this answer, and each refusal is a line in the page's console.
    if (status === 401) return;
    const ok = status === 200;
    delayMs = nextDelayMs(delayMs, ok);
    const next = () => {
      if (ok && leading && !stream && !shell.mustPoll()) listen();
      poll();
    };
    timer = setTimeout(next, streamWorks ? SLOWEST_POLL_MS : delayMs);
  }

  async function listen() {
    stream = new AbortController();
    try {
      const response = await shell.request("/events", { signal: stream.signal });
      const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
      while (reader) {
        const { value } = await reader.read();
        if (!value) break;
        if (EVENT_LINE.test(value)) {
          streamWorks = true;
          tabs.postMessage(COMMENTS_CHANGED);
          poll();
        }
      }
    } catch {
      // Polling takes over, and shows whether the route is down.
    }
    stream = undefined;
    if (streamWorks) {
      streamWorks = false;
      poll();
    }
  }

  function stepDown() {
    leading = false;
    stream?.abort();
  }

  function wake() {
    if (document.hidden) return stepDown();
    leading = true;
    delayMs = 0;
    tabs.postMessage(TAKING_THE_LEAD);
    poll();
  }

  tabs.onmessage = ({ data }) => {
    if (data === TAKING_THE_LEAD) stepDown();
    else poll();
  };
  for (const type of ["visibilitychange", "focus", "online"]) addEventListener(type, wake, { signal });
  onUnmount(signal, () => {
    stepDown();
    tabs.close();
  });
  wake();
  return wake;
}
