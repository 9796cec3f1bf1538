/** A `maxWaitMs` for code on a serverless host, which can stop a request in the middle of its turn. */
export const MAX_TURN_WAIT_MS = 30_000;

/** For each key, a promise that settles when the work queued last under it is over. */
const lastTurns = new Map<string, Promise<void>>();

/**
 * Runs `work` once all earlier work under the same key in this process is over, whether it succeeded or not.
 * With `maxWaitMs`, it runs after that long even if the earlier work has not ended.
 */
export async function inTurn<T>(key: string, work: () => Promise<T>, maxWaitMs?: number): Promise<T> {
  const earlier = lastTurns.get(key);
  let endTurn = () => {};
  const turn = new Promise<void>((resolve) => {
    endTurn = resolve;
  });
  lastTurns.set(key, turn);
  try {
    if (earlier) await (maxWaitMs === undefined ? earlier : atMost(maxWaitMs, earlier));
    return await work();
  } finally {
    if (lastTurns.get(key) === turn) lastTurns.delete(key);
    endTurn();
  }
}

function atMost(waitMs: number, earlier: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, waitMs);
    earlier.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
