import type { Repository } from "./repository.ts";
import { git } from "./run.ts";
import { isTrunk } from "./trunk.ts";

export interface Detached {
  /** The commits made on top of any branch, and then the one that they start from. */
  commits: string[];
  /** The branches, local or remote, whose work this may be. Those with the latest commits come first. */
  branches: string[];
}

const linesOf = (output: string | undefined) => output?.split("\n").filter(Boolean) ?? [];

/** Where a detached HEAD is among the branches. Commits on top of it, such as an agent's fixes, do not change that. */
export async function placeOfHead(repository: Repository): Promise<Detached> {
  const { root } = repository;
  const own = ["--first-parent", "--boundary", "HEAD", "--not", "--branches", "--remotes", "--"];
  const listed = linesOf(await git(root, "rev-list", ...own));
  const commits = (listed.length > 0 ? listed : linesOf(await git(root, "rev-parse", "--verify", "HEAD"))).map((line) =>
    line.replace("-", ""),
  );
  const base = commits.at(-1);
  if (!base) return { commits, branches: [] };

  const format = ["--sort=-committerdate", "--format=%(objectname) %(refname)"];
  const refs = linesOf(await git(root, "for-each-ref", ...format, "--contains", base, "refs/heads", "refs/remotes"))
    .map((line) => ({ isTip: line.startsWith(base), name: line.replace(/^\w+ refs\/(heads|remotes\/[^/]+)\//, "") }))
    .filter(({ name }) => name !== "HEAD");
  // Every later branch contains a trunk's commit, which is not that branch's work.
  const isOnTrunk = refs.some(({ name }) => isTrunk(repository, name));
  const names = refs.filter(({ isTip }) => isTip || !isOnTrunk).map(({ name }) => name);
  return { commits, branches: [...new Set(names)] };
}
