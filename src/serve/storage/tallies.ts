import { createHash } from "node:crypto";
import { inTurn } from "../../queue/in-turn.ts";
import type { Database } from "../../stores/postgres/database.ts";
import { DAY_MS } from "../access/credentials.ts";
import type { Tally } from "../quota/entries.ts";
import type { Registry } from "./registry.ts";

/** Counts of bytes that a team's servers share. */
export interface Tallies {
  /** Adds in one step, and gives the sum. With `lastsMs`, a tally starts again that long after it began. */
  add(name: string, bytes: number, lastsMs?: number): Promise<Tally>;
  clearEnded(): Promise<void>;
}

const ADD = `
  insert into maple_tallies as old (name, bytes, ends_at) values ($1, $2, now() + $3 * interval '1 millisecond')
  on conflict (name) do update set
    bytes = case when old.ends_at < now() then excluded.bytes else old.bytes + excluded.bytes end,
    ends_at = case when old.ends_at < now() then excluded.ends_at else old.ends_at end
  returning bytes, ends_at`;

export function postgresTallies(database: Database): Tallies {
  return {
    async add(name, bytes, lastsMs) {
      const [row] = await database.query<{ bytes: string; ends_at: Date | null }>(ADD, [name, bytes, lastsMs]);
      return { bytes: Number(row?.bytes), endsAtMs: row?.ends_at?.getTime() };
    },
    async clearEnded() {
      await database.query("delete from maple_tallies where ends_at < now()");
    },
  };
}

export const hasEnded = ({ endsAtMs }: Tally) => endsAtMs !== undefined && endsAtMs < Date.now();

/** Files serve one server, so only a day's tally is stored, for its next start. The rest are measured again then. */
export function fileTallies(registry: Registry): Tallies {
  const inMemory = new Map<string, number>();
  return {
    async add(name, bytes, lastsMs = 0) {
      if (lastsMs < DAY_MS) {
        const sum = (inMemory.get(name) ?? 0) + bytes;
        inMemory.set(name, sum);
        return { bytes: sum };
      }
      const id = createHash("sha256").update(name).digest("hex");
      return inTurn(`tally ${id}`, async () => {
        const stored = await registry.get("tally", id);
        const before = stored && !hasEnded(stored) ? stored : { id, bytes: 0, endsAtMs: Date.now() + lastsMs };
        const after = { ...before, bytes: before.bytes + bytes };
        await registry.put("tally", after);
        return after;
      });
    },
    async clearEnded() {
      for (const tally of await registry.list("tally")) if (hasEnded(tally)) await registry.remove("tally", tally.id);
    },
  };
}
