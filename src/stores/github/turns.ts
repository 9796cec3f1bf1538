/** Serverless hosts can stop a request in the middle of its turn. Writing out of turn is safe, only less tidy. */
const MAX_WAIT_MS = 30_000;

// For the whole process: each signed-in reviewer has a store of their own, and they share a pull request.
const lastTurns = new Map<string, Promise<void>>();

/** Runs `work` once the earlier work under the same key is over. */
export async function inTurn(key: string, work: () => Promise<void>): Promise<void> {
  const earlier = lastTurns.get(key);
  let end = () => {};
  const turn = new Promise<void>((resolve) => {
    end = resolve;
  });
  lastTurns.set(key, turn);
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await Promise.race([earlier, new Promise((resolve) => (timer = setTimeout(resolve, MAX_WAIT_MS)))]);
    await work();
  } finally {
    clearTimeout(timer);
    if (lastTurns.get(key) === turn) lastTurns.delete(key);
    end();
  }
}
