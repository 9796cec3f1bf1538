import { existsSync, mkdtempSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { broken, type Finding } from "../finding.ts";

/**
 * The error code, if a folder cannot be written or created. It really writes there, because permissions do not
 * show a read-only or full disk.
 */
export function whyUnwritable(folder: string): string | undefined {
  if (!existsSync(folder) && dirname(folder) !== folder) return whyUnwritable(dirname(folder));
  try {
    rmdirSync(mkdtempSync(join(folder, ".maple-doctor-")));
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

export function checkTemporaryFolder(tmpdir: string): Finding[] {
  const cause = whyUnwritable(join(tmpdir, "maple-stop-hook"));
  if (!cause) return [];
  const message = `The stop hook cannot keep its count in ${tmpdir} (${cause}), so it would let every stop through.`;
  return [broken("count_unwritable", message, "Make that folder writable, or set TMPDIR to one that is.")];
}
