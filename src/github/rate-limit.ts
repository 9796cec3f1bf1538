export interface Clock {
  now(): number;
  sleep(ms: number): Promise<void>;
}

export const realClock: Clock = {
  now: () => Date.now(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
};

const MINUTE_MS = 60_000;
/** GitHub allows 80, which the token's owner may also be using. */
const WRITES_PER_MINUTE = 60;

/** How long an answer asks us to stay away, if it is one of GitHub's two rate limits. */
export function rateLimitWaitMs(status: number, headers: Headers, message: string, nowMs: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfter = Number.parseFloat(headers.get("retry-after") ?? "");
  if (retryAfter >= 0) return retryAfter * 1000;
  const reset = Number(headers.get("x-ratelimit-reset"));
  if (headers.get("x-ratelimit-remaining") === "0" && reset) return Math.max(reset * 1000 - nowMs, 1000);
  return status === 429 || /rate limit|abuse|too quickly/i.test(message) ? MINUTE_MS : undefined;
}

/** Gives a function to await before each write. A burst goes at once; only a flood is slowed. */
export function writePacer(clock: Clock): () => Promise<void> {
  const slots: number[] = [];
  return async () => {
    const now = clock.now();
    const oldest = slots.length >= WRITES_PER_MINUTE ? slots.shift() : undefined;
    const slot = oldest === undefined ? now : Math.max(now, oldest + MINUTE_MS);
    slots.push(slot);
    if (slot > now) await clock.sleep(slot - now);
  };
}
