import { compare } from "../../review/merge.ts";
import type { AgentPresence } from "../../review/presence.ts";
import type { Database } from "./database.ts";

/** Each change to a board, but for a renewed lease, sends `<project>\n<branch>` here. */
export const AGENTS_CHANNEL = "maple_agents";

export interface Leased extends AgentPresence {
  untilMs: number;
}

export interface BoardRow {
  /** Differs after each write. Null if there is no row. */
  stamp: string | null;
  /** Counts the writes that did more than renew a lease, so that a watcher misses none that another undid. */
  changes: number | null;
  /** Those whose lease has not run out. */
  entries: Leased[];
  /** By the database's clock, which is the one that all servers share. */
  nowMs: number;
}

/** One for each of the branches, in their order. */
export async function readBoards(
  database: Database,
  branches: readonly { project: string; branch: string }[],
): Promise<BoardRow[]> {
  const rows = await database.query<Pick<BoardRow, "stamp" | "changes"> & { entries: string | null; now: Date }>(
    `select stamp, changes, entries, now()
     from unnest($1::text[], $2::text[]) with ordinality as wanted (project, branch, place)
     left join maple_agents using (project, branch) order by place`,
    [branches.map(({ project }) => project), branches.map(({ branch }) => branch)],
  );
  return rows.map(({ entries, now, ...row }) => {
    const all: Leased[] = JSON.parse(entries ?? "[]");
    return { ...row, entries: all.filter(({ untilMs }) => untilMs > now.getTime()), nowMs: now.getTime() };
  });
}

/** The same for two boards that differ only in their leases. */
export function markOf(entries: readonly Leased[]): string {
  return JSON.stringify(entries.toSorted((a, b) => compare(a.id, b.id)).map(({ untilMs, ...entry }) => entry));
}
