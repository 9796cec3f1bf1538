import { promises as fs } from "node:fs";

/**
 * Writes a file whole or not at all, by way of `partial`. write-file-atomic will not do here: it takes the short write
 * of a disk that is filling up for a whole one, and renames the stump into place.
 */
export async function writeWhole(file: string, partial: string, data: string | Uint8Array, mode?: number) {
  try {
    await fs.writeFile(partial, data, { mode, flush: true });
    await fs.rename(partial, file);
  } catch (error) {
    await fs.rm(partial, { force: true }).catch(() => {});
    throw error;
  }
}
