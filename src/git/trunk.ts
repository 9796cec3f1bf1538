import { join } from "node:path";
import { readIfThere } from "./read-if-there.ts";
import type { Repository } from "./repository.ts";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];

/** Whether work starts from a branch of this name, so that coming from it says nothing about whose review that is. */
export function isTrunk({ gitFolder }: Repository, branch: string, remote = "origin"): boolean {
  if (USUAL_NAMES.includes(branch)) return true;
  const head = readIfThere(join(gitFolder, "refs", "remotes", remote, "HEAD"));
  return head.trim() === `ref: refs/remotes/${remote}/${branch}`;
}
