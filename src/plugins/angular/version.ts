import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Whether a workspace's Angular is older than a version. False if its packages are not installed yet. */
export function isBefore(workspaceRoot: string, major: number, minor = 0): boolean {
  try {
    const manifest = createRequire(join(workspaceRoot, "angular.json")).resolve("@angular/compiler/package.json");
    const [itsMajor, itsMinor] = JSON.parse(readFileSync(manifest, "utf8")).version.split(".").map(Number);
    return itsMajor < major || (itsMajor === major && itsMinor < minor);
  } catch {
    return false;
  }
}
