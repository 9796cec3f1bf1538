/** Work that can be paused wherever it yields. */
export type Sliced<Result = void> = Generator<void, Result>;

/** Short enough that the page still answers a press at once. */
const SLICE_MS = 12;
/** Yielding and reading the clock cost more than the work on one element. */
const STEPS_PER_YIELD = 100;

/** Calls `step` for each item, and can be paused now and then. */
export function* forEachSliced<Item>(items: Iterable<Item>, step: (item: Item) => void): Sliced {
  let steps = 0;
  for (const item of items) {
    step(item);
    if (++steps % STEPS_PER_YIELD === 0) yield;
  }
}

export function runAtOnce(work: Sliced): void {
  while (!work.next().done);
}

/** A timer would wait 4 ms each time, and a second in a background tab. Safari has no `scheduler.yield`. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** Does the work in short tasks, until it is done or the signal aborts. */
export async function runInSlices(work: Sliced, signal?: AbortSignal): Promise<void> {
  for (;;) {
    await nextTask();
    const end = performance.now() + SLICE_MS;
    while (performance.now() < end) if (signal?.aborted || work.next().done) return;
  }
}
