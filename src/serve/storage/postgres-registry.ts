import type { Database } from "../../stores/postgres/database.ts";
import { withLease } from "../../stores/postgres/lease.ts";
import { type Listener, listenTo } from "../../stores/postgres/listener.ts";
import type { Entries, Kind, Registry } from "./registry.ts";
import { type OnDamage, parseEntry, passOver } from "./stored-entry.ts";

const CHANNEL = "maple_registry";
/** How long a revoked credential could still work if its notice were lost on a live connection. */
const REMEMBER_MS = 15_000;
/** An agent's next call, or a lease's next holder, can read these on another server sooner than a notice arrives. */
const NEVER_REMEMBERED: readonly string[] = ["memory", "told", "outcome", "check", "job"];

/**
 * Every request needs several entries, so a server remembers those that it has read until a notice says that they
 * changed. While it cannot hear notices, as behind a pooler, it remembers nothing.
 */
export function postgresRegistry(
  database: Database,
  { remembers, onDamage }: { remembers: boolean; onDamage: OnDamage },
) {
  const remembered = new Map<string, Promise<unknown>>();

  function forget(key: string): void {
    remembered.delete(key);
    if (key.startsWith("project ")) remembered.delete("projects");
  }

  const listener: Listener | undefined = remembers
    ? listenTo(database, {
        channels: [CHANNEL],
        onNotice: forget,
        onConnect: () => remembered.clear(),
      })
    : undefined;

  function recall<T>(key: string, load: () => Promise<T>): Promise<T> {
    if (!listener?.connected()) return load();
    const known = remembered.get(key) as Promise<T> | undefined;
    if (known) return known;
    const loading = load();
    const drop = () => remembered.get(key) === loading && remembered.delete(key);
    remembered.set(key, loading);
    // What is absent is not remembered, or strangers could fill the memory.
    loading.then((found) => (found ? setTimeout(drop, REMEMBER_MS * (0.5 + Math.random() / 2)).unref() : drop()), drop);
    return loading;
  }

  async function select<K extends Kind>(kind: K, id?: string): Promise<Entries[K][]> {
    const rows = await database.query<{ id: string; body: string }>(
      `select id, body from maple_registry where kind = $1 ${id === undefined ? "order by id" : "and id = $2"}`,
      id === undefined ? [kind] : [kind, id],
    );
    return rows.flatMap((row) => {
      try {
        return [parseEntry(kind, row.id, row.body, `The ${kind} ${row.id} in maple_registry`)];
      } catch (error) {
        return passOver(error, onDamage, { inList: id === undefined }) ?? [];
      }
    });
  }

  async function change(statement: string, kind: Kind, id: string, ...more: string[]): Promise<void> {
    const notify = `select pg_notify('${CHANNEL}', kind || ' ' || id) from changed`;
    const announced = `with changed as (${statement} returning kind, id) ${notify}`;
    await database.query(NEVER_REMEMBERED.includes(kind) ? statement : announced, [kind, id, ...more]);
    forget(`${kind} ${id}`);
  }

  const registry: Registry = {
    get(kind, id) {
      const load = async () => (await select(kind, id))[0];
      return NEVER_REMEMBERED.includes(kind) ? load() : recall(`${kind} ${id}`, load);
    },
    list: (kind) => (kind === "project" ? recall("projects", () => select(kind)) : select(kind)),
    put: (kind, entry) =>
      change(
        "insert into maple_registry (kind, id, body) values ($1, $2, $3) on conflict (kind, id) do update set body = $3",
        kind,
        entry.id,
        JSON.stringify(entry),
      ),
    remove: (kind, id) => change("delete from maple_registry where kind = $1 and id = $2", kind, id),
    alone: (name, work) => withLease(database, name, work),
  };
  return { registry, stop: () => listener?.stop() };
}
