import { type FSWatcher, statSync, watch } from "node:fs";
import { basename, dirname } from "node:path";

/** Network and container mounts deliver no events, so the file is also looked at this often. */
const POLL_MS = 1_000;

function stat(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Watches a file that is replaced by renaming, and whose folders may not exist yet, or may be deleted. */
export function watchFile(file: string, onChange: () => void): () => void {
  let watcher: FSWatcher | undefined;
  let watched = "";

  function version(): string {
    const info = stat(file);
    return info ? `${info.ino} ${info.mtimeMs} ${info.size}` : "";
  }

  function watchNearestFolder(): void {
    let folder = dirname(file);
    while (!stat(folder) && folder !== dirname(folder)) folder = dirname(folder);
    const identity = `${folder} ${stat(folder)?.ino}`;
    if (identity === watched) return;
    watcher?.close();
    watched = identity;
    try {
      watcher = watch(folder, (_event, name) => look(name)).on("error", () => {});
    } catch {
      // Out of the system's watches. The poll still sees every change.
    }
    // A deeper folder may have appeared before the watch began.
    watchNearestFolder();
  }

  function look(name?: string | null): void {
    // A folder that is deleted and made again may get the same inode, but its watch is over.
    if (name && dirname(file).includes(name)) watched = "";
    watchNearestFolder();
    const before = seen;
    seen = version();
    if (seen !== before || name === basename(file)) onChange();
  }

  let seen = version();
  watchNearestFolder();
  const timer = setInterval(look, POLL_MS);
  return () => {
    clearInterval(timer);
    watcher?.close();
  };
}
