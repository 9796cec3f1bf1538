import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";

export const HOME_NAME = ".maple";

/** The folder itself, or the checkout whose `.maple/` it is in. That poses as a repository, and is never the one meant. */
export function outsideHome(cwd: string): string {
  const parts = resolve(cwd).split(sep);
  const index = parts.lastIndexOf(HOME_NAME);
  if (index < 0) return cwd;
  const outside = parts.slice(0, index).join(sep) + sep;
  return existsSync(join(outside, ".git")) ? outside : cwd;
}
