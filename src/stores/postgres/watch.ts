import { AGENTS_CHANNEL, type BoardRow, markOf, readBoards } from "./board-rows.ts";
import type { Database } from "./database.ts";
import { type Listener, listenTo } from "./listener.ts";

/** Each write sends `<version>\n<project>\n<branch>` here. */
export const CHANGES_CHANNEL = "maple_changes";

/** How late a change can be when its notice is lost on a live connection. No lapse of an agent sends one. */
const CATCH_UP_MS = 3_000;
/** The same where no notices arrive, as behind a pooler. A look is two queries, however many branches are watched. */
const POLL_MS = 200;

type Topic = "comments" | "agents";

interface Watched {
  topic: Topic;
  project: string;
  branch: string;
  /** What the callbacks were last told of: the comments' version, or the board's mark. Unknown at first. */
  seen?: number | string | undefined;
  callbacks: Set<() => void>;
}

const boardMark = ({ changes, entries }: Pick<BoardRow, "changes" | "entries">) => `${changes} ${markOf(entries)}`;

export type WatchBranch = (project: string, branch: string, onChange: () => void) => () => void;
export type BranchWatcher = Record<Topic, WatchBranch>;

/** Watches any number of branches with one connection, which is open only while there is one to watch. */
export function branchWatcher(database: Database): BranchWatcher {
  const watched = new Map<string, Watched>();
  let listener: Listener | undefined;
  let timer: NodeJS.Timeout | undefined;
  let caughtUpAtMs = 0;
  let isPolling = false;

  function advance(entry: Watched, now: number | string): void {
    const { seen } = entry;
    // A look can be overtaken by a notice. With no notices, a lower version means that a back-up was restored.
    const isOvertaken = typeof seen === "number" && Number(now) < seen && listener?.connected();
    if (seen === now || isOvertaken) return;
    entry.seen = now;
    for (const callback of entry.callbacks) callback();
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

  const marksOf = async (entries: Watched[]) => (await readBoards(database, entries)).map(boardMark);

  async function look(entries: Watched[], read: (entries: Watched[]) => Promise<(number | string)[]>): Promise<void> {
    if (entries.length === 0) return;
    const found = await read(entries).catch(() => undefined);
    for (const [index, entry] of entries.entries()) {
      // After a failure all are told, since their own reads may have failed too.
      if (found) advance(entry, found[index] as number | string);
      else entry.seen = undefined;
    }
  }

  async function catchUp(): Promise<void> {
    const about = (topic: Topic) => [...watched.values()].filter((entry) => entry.topic === topic);
    caughtUpAtMs = performance.now();
    await Promise.all([look(about("comments"), versionsOf), look(about("agents"), marksOf)]);
  }

  async function poll(): Promise<void> {
    if (isPolling || (listener?.connected() && performance.now() - caughtUpAtMs < CATCH_UP_MS)) return;
    isPolling = true;
    await catchUp();
    isPolling = false;
  }

  function start(): void {
    timer = setInterval(poll, POLL_MS);
    listener = listenTo(database, {
      channels: [CHANGES_CHANNEL, AGENTS_CHANNEL],
      onNotice(payload, channel) {
        if (channel === AGENTS_CHANNEL) {
          const board = watched.get(`agents\n${payload}`);
          if (board) look([board], marksOf);
          return;
        }
        const entry = watched.get(`comments${payload.slice(payload.indexOf("\n"))}`);
        if (entry) advance(entry, Number.parseInt(payload, 10));
      },
      onConnect() {
        // All are told, changed or not: a read may have failed meanwhile, or a back-up taken versions backwards.
        for (const entry of watched.values()) entry.seen = undefined;
        catchUp();
      },
    });
  }

  function begin(key: string, entry: Watched): Watched {
    watched.set(key, entry);
    if (!listener) start();
    else if (entry.topic === "agents") {
      // A board may have changed before this first look, so its watchers are told unless it was never written.
      entry.seen = boardMark({ changes: null, entries: [] });
      look([entry], marksOf);
    } else if (listener.connected()) {
      versionsOf([entry])
        .then(([version]) => {
          entry.seen ??= version;
        })
        .catch(() => {});
    }
    return entry;
  }

  const watcherOf =
    (topic: Topic): WatchBranch =>
    (project, branch, onChange) => {
      const key = [topic, project, branch].join("\n");
      const { callbacks } = watched.get(key) ?? begin(key, { topic, project, branch, callbacks: new Set() });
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

  return { comments: watcherOf("comments"), agents: watcherOf("agents") };
}
