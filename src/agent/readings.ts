import { isMapleError } from "../review/error.ts";
import type { Snapshot, Store } from "../stores/store.ts";

const RETRY_MS = 1_000;
const RATE_LIMITED_RETRY_MS = 20_000;

export type BranchReading = { snapshot: Snapshot } | { trouble: Error };

/** Reads a branch now and after each change, until the signal aborts. An outage is yielded as `trouble`, then retried. */
export async function* readings(store: Store, branch: string, signal: AbortSignal): AsyncGenerator<BranchReading> {
  let stale = true;
  let wake = () => {};
  let retry: NodeJS.Timeout | undefined;
  function markStale() {
    stale = true;
    wake();
  }
  const ended = new Promise<undefined>((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
  const unwatch = store.watch(branch, markStale);

  async function read(): Promise<BranchReading> {
    try {
      return { snapshot: await store.read(branch) };
    } catch (error) {
      if (!isMapleError(error) || (error.kind !== "unavailable" && error.kind !== "rate_limited")) throw error;
      clearTimeout(retry);
      retry = setTimeout(markStale, error.kind === "unavailable" ? RETRY_MS : RATE_LIMITED_RETRY_MS);
      return { trouble: error };
    }
  }

  try {
    while (!signal.aborted) {
      if (stale) {
        stale = false;
        const reading = await Promise.race([read(), ended]);
        if (reading) yield reading;
      } else {
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        await Promise.race([woken, ended]);
      }
    }
  } finally {
    clearTimeout(retry);
    unwatch();
  }
}
