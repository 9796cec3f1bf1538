import type { Database } from "./database.ts";
import { type Listener, listenTo } from "./listener.ts";

/** Each write sends `<version>\n<project>\n<branch>` here. */
export const CHANGES_CHANNEL = "maple_changes";

/** How late a change can be when its notice is lost on a live connection, as behind a pooler. */
const CATCH_UP_MS = 3_000;

interface Watched {
  project: string;
  branch: string;
  /** The last version that the callbacks were told of. Unknown until the database has answered. */
  version?: number;
  callbacks: Set<() => void>;
}

export type WatchBranch = (project: string, branch: string, onChange: () => void) => () => void;

/** Watches any number of branches with one connection, which is open only while there is one to watch. */
export function branchWatcher(database: Database): WatchBranch {
  const watched = new Map<string, Watched>();
  let listener: Listener | undefined;
  let timer: NodeJS.Timeout | undefined;

  function tell(entry: Watched): void {
    for (const callback of entry.callbacks) callback();
  }

  function advance(entry: Watched, version: number): void {
    if (entry.version !== undefined && version <= entry.version) return;
    entry.version = version;
    tell(entry);
  }

  async function versionsOf(entries: Watched[]): Promise<number[]> {
    const rows = await database.query<{ version: number }>(
      `select coalesce(version, 0) as version
       from unnest($1::text[], $2::text[]) with ordinality as watched (project, branch, place)
       left join maple_branches using (project, branch) order by place`,
      [entries.map(({ project }) => project), entries.map(({ branch }) => branch)],
    );
    return rows.map(({ version }) => version);
  }

  async function catchUp(): Promise<void> {
    const entries = [...watched.values()];
    const versions = await versionsOf(entries).catch(() => []);
    for (const [index, version] of versions.entries()) advance(entries[index] as Watched, version);
  }

  function start(): void {
    timer = setInterval(catchUp, CATCH_UP_MS);
    listener = listenTo(database.connectionString, {
      channel: CHANGES_CHANNEL,
      onNotice(payload) {
        const entry = watched.get(payload.slice(payload.indexOf("\n") + 1));
        if (entry) advance(entry, Number.parseInt(payload, 10));
      },
      onConnect() {
        // All are told, changed or not: a read may have failed meanwhile, or a back-up taken versions backwards.
        for (const entry of watched.values()) entry.version = undefined;
        catchUp();
      },
    });
  }

  function begin(key: string, project: string, branch: string): Watched {
    const entry: Watched = { project, branch, callbacks: new Set() };
    watched.set(key, entry);
    if (!listener) start();
    else if (listener.connected()) {
      versionsOf([entry])
        .then(([version]) => {
          entry.version ??= version;
        })
        .catch(() => {});
    }
    return entry;
  }

  return (project, branch, onChange) => {
    const key = `${project}\n${branch}`;
    const { callbacks } = watched.get(key) ?? begin(key, project, branch);
    const callback = () => onChange();
    callbacks.add(callback);
    return () => {
      if (!callbacks.delete(callback) || callbacks.size > 0) return;
      watched.delete(key);
      if (watched.size > 0) return;
      clearInterval(timer);
      listener?.stop();
      listener = undefined;
    };
  };
}
