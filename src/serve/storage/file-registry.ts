import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { MapleError, messageOf } from "../../review/error.ts";
import { randomSeed } from "../../review/seed.ts";
import { createFolder, unwritable } from "../../stores/file/folder.ts";
import { writeWhole } from "../../stores/file/write-whole.ts";
import type { Entries, Kind, Registry } from "./registry.ts";
import { damagedEntry, type OnDamage, parseEntry, passOver } from "./stored-entry.ts";

const ID = /^[a-z0-9][\w-]{0,99}$/;
/** What is wrong with the one file. Any other failure, such as too many open files, must not sign anybody out. */
const DAMAGE = ["EACCES", "EISDIR", "ELOOP", "ERR_ENCODING_INVALID_ENCODED_DATA"];

function unreadable(path: string, cause: unknown): undefined {
  if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
  throw new MapleError("registry_unreadable", {
    kind: "unavailable",
    problem: `${path} cannot be read (${messageOf(cause)}).`,
    fix: "Check that this user may read it, then try again.",
    cause,
  });
}

/** One file for each entry, replaced whole, so a running server and a subcommand need no lock. */
export function fileRegistry(home: string, folder: string, onDamage: OnDamage): Registry {
  const fileOf = (kind: Kind, id: string) => join(folder, kind, `${id}.json`);
  const running = new Set<string>();

  async function read<K extends Kind>(kind: K, id: string): Promise<Entries[K] | undefined> {
    if (!ID.test(id)) return undefined;
    const file = fileOf(kind, id);
    let json: string;
    try {
      json = new TextDecoder("utf-8", { fatal: true }).decode(await readFile(file));
    } catch (error) {
      if (!DAMAGE.includes((error as NodeJS.ErrnoException).code ?? "")) return unreadable(file, error);
      throw damagedEntry(kind, file, messageOf(error));
    }
    return parseEntry(kind, id, json, file);
  }

  return {
    get: (kind, id) => read(kind, id).catch((error) => passOver(error, onDamage, { inList: false })),

    async list<K extends Kind>(kind: K) {
      const names = await readdir(join(folder, kind)).catch((error) => unreadable(join(folder, kind), error));
      const entries: Entries[K][] = [];
      for (const id of (names ?? []).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []).sort()) {
        const entry = await read(kind, id).catch((error) => passOver(error, onDamage, { inList: true }));
        if (entry) entries.push(entry);
      }
      return entries;
    },

    async put(kind, entry) {
      try {
        await createFolder(home, join(folder, kind));
        const file = fileOf(kind, entry.id);
        await writeWhole(file, `${file}.${randomSeed()}`, `${JSON.stringify(entry, null, 2)}\n`, 0o600);
      } catch (error) {
        throw unwritable(folder, error);
      }
    },

    async remove(kind, id) {
      if (!ID.test(id)) return;
      await rm(fileOf(kind, id), { force: true }).catch((error) => Promise.reject(unwritable(folder, error)));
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
