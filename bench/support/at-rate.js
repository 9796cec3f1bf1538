import { setTimeout as sleep } from "node:timers/promises";

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/** Starts calls on schedule whether or not earlier ones have ended, and times each from when it was due. */
export async function atRate(perSecond, seconds, call) {
  const started = performance.now();
  const calls = [];
  for (let index = 0; index < seconds * perSecond; index++) {
    const due = started + (index * 1000) / perSecond;
    if (due > performance.now()) await sleep(due - performance.now());
    calls.push(
      call().then(
        () => performance.now() - due,
        () => undefined,
      ),
    );
  }
  const times = (await Promise.all(calls)).filter((time) => time !== undefined);
  return {
    done: times.length,
    failed: calls.length - times.length,
    p95: percentile(times, 0.95),
    perSecond: (times.length * 1000) / (performance.now() - started),
  };
}

const STEP = 1.25;
const STEP_SECONDS = 5;

/** Raises the rate by a quarter until a call fails or the p95 passes its limit. Gives the last rate that held, or 0. */
export async function highestRate(from, limitMs, call) {
  let held = 0;
  for (let rate = from; ; rate = Math.round((rate * STEP) / 10) * 10) {
    const { failed, p95 } = await atRate(rate, STEP_SECONDS, call);
    if (failed > 0 || p95 > limitMs) return held;
    held = rate;
  }
}
