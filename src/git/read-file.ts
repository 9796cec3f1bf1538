import { readFileSync } from "node:fs";

/** One of git's own files. Most are optional, so one that cannot be read counts as empty. */
export function readGitFile(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
