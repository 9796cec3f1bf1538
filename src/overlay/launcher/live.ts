import type { Shell } from "./shell.ts";

const POLL_MS = 3_000;
/** Also while streaming, since a stream can die without a word. */
const SLOWEST_POLL_MS = 30_000;
/** Tools that wait for a quiet network would wait for ever if the stream opened with the page. */
const FIRST_POLL_MS = 1_000;

/**
 * Calls `shell.refresh` when the comments may have changed, and returns the function that starts afresh.
 *
 * A browser has six connections to a host, so only the tab last looked at streams. It passes its news on to the
 * others, which also poll while they are visible.
 */
export function watchRoute(shell: Pick<Shell, "request" | "mustPoll" | "refresh" | "signal">): () => void {
  const { signal } = shell;
  const tabs = new BroadcastChannel("maple");
  let stream: AbortController | undefined;
  let timer: number | undefined;
  let delayMs = 0;
  let ready = false;
  let leading = false;

  async function poll() {
    if (document.hidden || signal.aborted) return;
    const status = await shell.refresh();
    clearTimeout(timer);
    // Only signing in changes this answer, and each refusal is a line in the page's console.
    if (status === 401) return;
    const ok = status === 200;
    delayMs = ok ? (delayMs ? POLL_MS : FIRST_POLL_MS) : Math.min(delayMs * 2 || POLL_MS, SLOWEST_POLL_MS);
    const next = () => {
      if (ok && leading && !stream && !shell.mustPoll()) listen();
      poll();
    };
    timer = window.setTimeout(next, ready ? SLOWEST_POLL_MS : delayMs);
  }

  async function listen() {
    stream = new AbortController();
    try {
      const response = await shell.request("/events", { signal: stream.signal });
      const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
      while (reader) {
        const { value } = await reader.read();
        if (!value) break;
        // Anything but a heartbeat, which is a line that starts with a colon.
        if (/^\w/m.test(value)) {
          ready = true;
          tabs.postMessage(false);
          poll();
        }
      }
    } catch {
      // Polling takes over, and shows whether the route is down.
    }
    stream = undefined;
    if (ready) {
      ready = false;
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
    tabs.postMessage(true);
    poll();
  }

  tabs.onmessage = ({ data: claimed }) => (claimed ? stepDown() : poll());
  for (const type of ["visibilitychange", "focus", "online"]) addEventListener(type, wake, { signal });
  signal.addEventListener("abort", () => {
    stepDown();
    tabs.close();
  });
  wake();
  return wake;
}
