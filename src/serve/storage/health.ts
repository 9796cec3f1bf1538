import { rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sharedWork } from "../../queue/shared-work.ts";
import { randomSeed } from "../../review/seed.ts";
import { createFolder, unwritable } from "../../stores/file/folder.ts";
import type { Database } from "../../stores/postgres/database.ts";
import { postgresTallies } from "./tallies.ts";

/** About a screenshot. */
const LEAST_ROOM_BYTES = 256 * 1024;
/** Anybody may ask for /health, so it does not write each time. */
const BELIEVE_MS = 10_000;
const NO_PRIVILEGE = "42501";

/** Throws unless that many bytes can be written. It leaves nothing behind. */
export type WriteProbe = (bytes: number) => Promise<void>;

export function folderProbe(home: string, folder: string): WriteProbe {
  return async (bytes) => {
    const file = join(folder, `probe-${randomSeed()}`);
    try {
      await createFolder(home, folder);
      // Asked first, since a probe that took the last of the room would fail a comment that still fits.
      const { blocks, bavail, bsize } = await statfs(folder);
      if (blocks > 0 && bavail * bsize < bytes) {
        throw Object.assign(new Error(`${bavail * bsize} bytes are free`), { code: "ENOSPC" });
      }
      await writeFile(file, new Uint8Array(bytes));
    } catch (error) {
      throw unwritable(folder, error);
    } finally {
      await rm(file, { force: true }).catch(() => {});
    }
  };
}

export function databaseProbe(database: Database): WriteProbe {
  return async (bytes) => {
    await postgresTallies(database).add("health", 0);
    // A row can be updated on a full disk. A new table needs room, and gives it back with no vacuum.
    const rows = `select repeat('x', 1000) from generate_series(1, ${Math.ceil(bytes / 1000)})`;
    await database.query(`create temporary table maple_probe on commit drop as ${rows}`).catch((error) => {
      if (error.cause?.code !== NO_PRIVILEGE) throw error;
    });
  };
}

/** Knows whether the storage takes writes. After one found no room, that is so only once one of its size would fit. */
export function writeHealth(probe: WriteProbe) {
  const share = sharedWork<void>();
  let neededBytes = LEAST_ROOM_BYTES;
  let passedAtMs = 0;

  return {
    noteFailure(bytes = 0): void {
      neededBytes = Math.max(neededBytes, bytes);
      passedAtMs = 0;
    },
    async check(): Promise<void> {
      if (Date.now() - passedAtMs < BELIEVE_MS) return;
      await share("probe", () => probe(neededBytes));
      neededBytes = LEAST_ROOM_BYTES;
      passedAtMs = Date.now();
    },
  };
}
