import { readFileSync } from "node:fs";

/** For small files that are optional, as most of git's own are. One that cannot be read counts as empty. */
export function readIfThere(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
