import type { Meter } from "./meter.ts";

/** Imports, and writers that go straight to the storage, are noticed within this. */
const MEASURE_EVERY_MS = 300_000;
/** A slower measure, as of a large bucket, is not repeated for each write that is refused. */
const QUICK_MS = 1_000;
const SLOW_REST_MS = 30_000;
/** What a server was writing when it died is forgotten after this. */
const WRITING_LASTS_MS = 600_000;

/**
 * How much of one kind a project holds: the last measure of its storage, and all that any server has admitted since.
 * Deletions are not counted, so the level can be too high. Measure again before refusing on it.
 */
export function gaugeOf(
  meter: Meter,
  name: string,
  measure: () => Promise<number>,
  onFailure: (error: unknown) => void,
) {
  /** The level, less the tally. */
  let offsetBytes: number | undefined;
  const writing = `${name} being written`;
  let measuring: Promise<void> | undefined;
  let last = { endedAtMs: 0, tookMs: 0 };

  async function takeMeasure(): Promise<void> {
    const startedAtMs = Date.now();
    // What is being written is in the tally, but perhaps not yet in the measure.
    const admittedBytes = await meter.read(name);
    const settledBytes = admittedBytes - Math.max(0, await meter.read(writing, WRITING_LASTS_MS));
    try {
      offsetBytes = (await measure()) - settledBytes;
    } catch (error) {
      // The review goes on, and the quota holds for what is written from now on.
      offsetBytes ??= -settledBytes;
      onFailure(error);
    }
    last = { endedAtMs: Date.now(), tookMs: Date.now() - startedAtMs };
  }

  async function measureAgain(): Promise<void> {
    if (last.tookMs > QUICK_MS && Date.now() - last.endedAtMs < SLOW_REST_MS) return;
    measuring ??= takeMeasure().finally(() => {
      measuring = undefined;
    });
    return measuring;
  }

  async function add(bytes: number): Promise<number> {
    return (await meter.add(name, bytes)).bytes + (offsetBytes ?? 0);
  }

  return {
    measureAgain,

    async level(): Promise<number> {
      if (offsetBytes === undefined) await measureAgain();
      else if (!measuring && Date.now() - last.endedAtMs > MEASURE_EVERY_MS) measureAgain().catch(onFailure);
      return add(0);
    },

    /** Counts the bytes unless `write` fails. It is given the level with them, so of two at once one sees both. */
    async counting<T>(bytes: number, write: (level: number) => Promise<T>): Promise<T> {
      await meter.add(writing, bytes, WRITING_LASTS_MS);
      try {
        return await write(await add(bytes)).catch(async (error) => {
          await add(-bytes).catch(() => {});
          throw error;
        });
      } finally {
        await meter.add(writing, -bytes, WRITING_LASTS_MS).catch(() => {});
      }
    },
  };
}
