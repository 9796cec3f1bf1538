import { createHash } from "node:crypto";
import type { SeenComments } from "../../agent/news.ts";
import type { Receipt } from "../../agent/receipts.ts";
import { inTurn } from "../../queue/in-turn.ts";
import { DAY_MS, fromNow, HOUR_MS, isLive } from "../access/credentials.ts";
import type { Registry } from "../storage/registry.ts";

/** All of it is hashes and ids. To forget any of it is safe: an agent is then told something again. */
interface Memories {
  /** What had been delivered when a cursor was given out. */
  cursor: [id: string, mark: NonNullable<ReturnType<SeenComments["get"]>>][];
  /** The tags of a branch's cursors, the oldest first. */
  cursors: string[];
  /** What one agent has read, the oldest first. */
  agentReceipts: [id: string, receipt: Receipt][];
  /** The same for all of a token's agents, for one that has just connected. */
  tokenReceipts: [id: string, receipt: Receipt][];
  /** That a client has cancelled a request, or closed its session. */
  ended: true;
}

type Topic = keyof Memories;

const KEPT_MS: Record<Topic, number> = {
  cursor: 3 * DAY_MS,
  cursors: 3 * DAY_MS,
  agentReceipts: 3 * DAY_MS,
  tokenReceipts: 90 * DAY_MS,
  ended: HOUR_MS,
};

export const digestOf = (...parts: unknown[]) =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

/** What a stdio server would keep in its process, kept where every server finds it. Projects share none of it. */
export function memoryOf(registry: Registry, project: string) {
  const idOf = (topic: Topic, key: string) => digestOf(project, topic, key);

  async function get<T extends Topic>(topic: T, key: string): Promise<Memories[T] | undefined> {
    const entry = await registry.get("memory", idOf(topic, key));
    return entry && isLive(entry) ? (entry.value as Memories[T]) : undefined;
  }

  const put = <T extends Topic>(topic: T, key: string, value: Memories[T]) =>
    registry.put("memory", { id: idOf(topic, key), value, expiresAt: fromNow(KEPT_MS[topic]) });

  return {
    get,
    put,
    remove: (topic: Topic, key: string) => registry.remove("memory", idOf(topic, key)),
    update: <T extends Topic>(topic: T, key: string, change: (value: Memories[T] | undefined) => Memories[T]) =>
      inTurn(`memory ${idOf(topic, key)}`, async () => put(topic, key, change(await get(topic, key)))),
  };
}

export type Memory = ReturnType<typeof memoryOf>;
