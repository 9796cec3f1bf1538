import type { AgentPresence } from "../../review/presence.ts";
import { CLAIM_LEASE_MS, type ClaimEntry, mergeClaims, openKeys, standingClaims } from "./claims.ts";
import { fenceJson } from "./fence.ts";
import type { LineReading } from "./line.ts";

/** For about 170 comments. It fits beside a full ledger, since 0.1.0 carries claims along without weighing them. */
const CLAIMS_CHARS = 4_000;

/** One process, and the keys that it is to hold. */
export type WantedClaims = Omit<ClaimEntry, "untilMs">;

const entriesOf = ({ readings, review }: LineReading) =>
  standingClaims(mergeClaims(readings.flatMap(({ ledgers }) => ledgers)), review);

/** The entries that hold something. Where writers have raced for a key, it is the earliest one's. */
function holders(line: LineReading): ClaimEntry[] {
  const free = openKeys(line.review);
  return entriesOf(line)
    .map((entry) => ({ ...entry, keys: entry.keys.filter((key) => free.delete(key)) }))
    .filter(({ keys }) => keys.length > 0);
}

export function presentIn(line: LineReading): AgentPresence[] {
  return holders(line).map(({ id, agent, name, keys }) => {
    return { id, agent, name, listening: false, claims: keys.map((key) => ({ key, stage: "working" })) };
  });
}

/**
 * The entries to store so that a process holds what it wants, or undefined if no write is needed. It gets no key that
 * another entry holds, even one of its own agent: that one's release would then have nothing to go by.
 */
export function planClaims(line: LineReading, wanted: WantedClaims): ClaimEntry[] | undefined {
  const holding = holders(line);
  const held = holding.find(({ id }) => id === wanted.id)?.keys ?? [];
  const free = openKeys(line.review);
  for (const key of holding.flatMap(({ keys }) => keys)) free.delete(key);
  const kept = held.filter((key) => wanted.keys.includes(key));
  const added = wanted.keys.filter((key) => free.delete(key));

  const entries = entriesOf(line);
  const others = entries.filter(({ id }) => id !== wanted.id);
  const earlierMs = entries.find(({ id }) => id === wanted.id)?.untilMs ?? 0;
  const withKeys = (more: string[]) => {
    const untilMs = Math.max(earlierMs + 1, more.length > 0 ? Date.now() + CLAIM_LEASE_MS : 0);
    return [...others, { ...wanted, keys: [...kept, ...more], untilMs }];
  };
  const fits = (more: string[]) => fenceJson(withKeys(more)).length <= CLAIMS_CHARS;

  // A batch that is too large is claimed in part, and only once: each resolve makes room for one more.
  const isBegun = holding.some(({ agent }) => agent === wanted.agent);
  if (isBegun && !fits(added)) added.length = 0;
  while (added.length > 0 && !fits(added)) added.pop();
  return added.length > 0 || kept.length < held.length ? withKeys(added) : undefined;
}
