import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { MapleError, messageOf } from "../../review/error.ts";
import { createFolder, unwritable } from "../../stores/file/folder.ts";
import type { Entries, Kind, Registry } from "./registry.ts";

const ID = /^[a-z0-9][\w-]{0,99}$/;

function unreadable(path: string, cause: unknown): undefined {
  if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
  throw new MapleError("registry_damaged", {
    problem: `${path} cannot be read (${messageOf(cause)}). It was left as it is.`,
    fix: "Check that this user may read it, and that it is JSON in UTF-8; or remove it and add it again with `maple serve`.",
    cause,
  });
}

/** One file for each entry, replaced whole, so a running server and a subcommand need no lock. */
export function fileRegistry(home: string, folder: string): Registry {
  const fileOf = (kind: Kind, id: string) => join(folder, kind, `${id}.json`);
  const running = new Set<string>();

  async function get<K extends Kind>(kind: K, id: string): Promise<Entries[K] | undefined> {
    if (!ID.test(id)) return undefined;
    try {
      return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(fileOf(kind, id))));
    } catch (error) {
      return unreadable(fileOf(kind, id), error);
    }
  }

  return {
    get,

    async list<K extends Kind>(kind: K) {
      const names = await readdir(join(folder, kind)).catch((error) => unreadable(join(folder, kind), error));
      const entries: Entries[K][] = [];
      for (const id of (names ?? []).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []).sort()) {
        const entry = await get(kind, id);
        if (entry) entries.push(entry);
      }
      return entries;
    },

    async put(kind, entry) {
      try {
        await createFolder(home, join(folder, kind));
        await writeFileAtomic(fileOf(kind, entry.id), `${JSON.stringify(entry, null, 2)}\n`, { mode: 0o600 });
      } catch (error) {
        throw unwritable(folder, error);
      }
    },

    async remove(kind, id) {
      if (ID.test(id)) await rm(fileOf(kind, id), { force: true });
    },

    // Files serve one server, so no other can take over.
    async alone(name, work) {
      if (running.has(name)) return;
      running.add(name);
      try {
        await work({ isHeld: async () => true });
      } finally {
        running.delete(name);
      }
    },
  };
}
