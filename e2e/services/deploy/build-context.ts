import { cpSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "../../support/bins.ts";

const WILDCARDS = { "**/": "(.*/)?", "*": "[^/]*", ".": "\\." };

/** As Docker reads the file: a pattern starts at the root, covers all that is inside what it matches, and the last wins. */
const RULES = readFileSync(join(ROOT, ".dockerignore"), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => {
    const source = line.replace(/^!/, "").replace(/\*\*\/|\*|\./g, (wildcard) => WILDCARDS[wildcard]);
    return { keeps: line.startsWith("!"), pattern: new RegExp(`^${source}(/|$)`) };
  });

export const isInContext = (path) => RULES.findLast(({ pattern }) => pattern.test(path))?.keeps ?? true;

/** Copies what an engine would be sent of this checkout. */
export function copyContext(folder) {
  const filter = (path) => !relative(ROOT, path) || isInContext(relative(ROOT, path));
  cpSync(ROOT, folder, { recursive: true, filter });
}
