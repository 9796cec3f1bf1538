import { setTimeout as sleep } from "node:timers/promises";
import { inTurn } from "../../queue/in-turn.ts";
import { MapleError } from "../../review/error.ts";
import { type AgentPresence, withPresence } from "../../review/presence.ts";
import { type AgentBoard, LEASE_MS } from "../board.ts";
import { AGENTS_CHANNEL, type BoardRow, type Leased, markOf, readBoards } from "./board-rows.ts";
import type { Database } from "./database.ts";
import type { WatchBranch } from "./watch.ts";

const MAX_ATTEMPTS = 20;

// The stamp is random, not counted, because a row is deleted and made again.
const WRITE_IF_UNCHANGED = `
  with written as (
    insert into maple_agents as old (project, branch, stamp, entries) values ($1, $2, $4, $5)
    on conflict (project, branch) do update
      set stamp = $4, entries = $5, changes = old.changes + $6::boolean::integer, written_at = now()
      where old.stamp = $3
    returning stamp
  )
  select case when $6::boolean then pg_notify('${AGENTS_CHANNEL}', $1::text || chr(10) || $2::text) end from written`;

const CLEAR_LAPSED = `
  delete from maple_agents where (project, branch) in (
    select project, branch from maple_agents
    where written_at < now() - interval '${LEASE_MS} milliseconds' for update skip locked
  )`;

const withoutLease = (entries: readonly Leased[]): AgentPresence[] => entries.map(({ untilMs, ...entry }) => entry);

/** One project's board. A branch's agents share a row, so that no two of them can claim one comment. */
export function postgresBoard(database: Database, watch: WatchBranch, project: string): AgentBoard {
  const read = async (branch: string) => (await readBoards(database, [{ project, branch }]))[0] as BoardRow;

  async function tryUpdate(branch: string, change: (row: BoardRow) => Leased[]): Promise<Leased[] | undefined> {
    const row = await read(branch);
    const entries = change(row);
    const isNews = markOf(entries) !== markOf(row.entries);
    if (!isNews && entries.length === 0) return entries;
    const values = [project, branch, row.stamp, crypto.randomUUID(), JSON.stringify(entries), isNews];
    if ((await database.query(WRITE_IF_UNCHANGED, values)).length === 0) return undefined;
    if (entries.length !== row.entries.length) await database.query(CLEAR_LAPSED);
    return entries;
  }

  function update(branch: string, change: (row: BoardRow) => Leased[]): Promise<AgentPresence[]> {
    return inTurn(["agents", database.connectionString, project, branch].join("\n"), async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const entries = await tryUpdate(branch, change);
        if (entries) return withoutLease(entries);
        await sleep(Math.random() * 5 * attempt);
      }
      throw new MapleError("branch_busy", {
        kind: "unavailable",
        problem: "The agent's claims were not saved, because other servers kept changing this branch's.",
        fix: "Try again in a moment.",
      });
    });
  }

  return {
    writesRarely: false,
    list: async (branch) => withoutLease((await read(branch)).entries),
    post: (branch, presence) =>
      update(branch, ({ entries, nowMs }) => withPresence(entries, { ...presence, untilMs: nowMs + LEASE_MS })),
    async remove(branch, id) {
      await update(branch, ({ entries }) => entries.filter((entry) => entry.id !== id));
    },
    watch: (branch, onChange) => watch(project, branch, onChange),
  };
}
