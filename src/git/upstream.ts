import type { BranchConfig } from "./branch-config.ts";
import type { BranchLog } from "./branch-log.ts";
import type { Repository } from "./repository.ts";
import { gitSync } from "./run.ts";
import { isTrunk } from "./trunk.ts";

/** What a branch is a local copy of. */
export interface Upstream {
  branch?: string | undefined;
  pullRequest?: number | undefined;
}

/** As in `refs/pull/57/head`, or in a fetch of `pull/57/head:pr-57`. */
const PULL_REF = /(?:^|[\s+])(?:refs\/)?pull\/([1-9]\d{0,9})\/(?:head|merge)(?::(\S+?):?)?(?=\s|$)/g;

export const pullRef = (number: number) => `refs/pull/${number}/head`;

export function pullRequestIn(ref: string): number | undefined {
  return Number(/^refs\/pull\/([1-9]\d{0,9})\/(head|merge)$/.exec(ref)?.[1]) || undefined;
}

/** `git fetch origin pull/57/head:pr-57` sets no upstream, but the branch's log begins with that command. */
function fetchedPullRequest({ branch, entries, formerNames }: BranchLog): number | undefined {
  const message = entries[0]?.message ?? "";
  if (!message.startsWith("fetch ")) return undefined;
  const names = [branch, ...formerNames.map(({ name }) => name)];
  const fetched = [...message.matchAll(PULL_REF)].find(([, , to = ""]) =>
    names.includes(to.replace("refs/heads/", "")),
  );
  return Number(fetched?.[1]) || undefined;
}

function isPushed({ root }: Repository, branch: string): boolean {
  const names = gitSync(root, "for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes");
  return names?.split("\n").includes(branch) ?? false;
}

/** A branch also tracks the one that it merely started from. That is a trunk, or else it is pushed under its own name. */
export function upstreamOf(
  repository: Repository,
  branch: string,
  log: BranchLog | undefined,
  { remote = ".", merge = "" }: BranchConfig,
): Upstream {
  const pullRequest = pullRequestIn(merge) ?? (log && fetchedPullRequest(log));
  if (pullRequest) return { pullRequest };
  const tracked = /^refs\/heads\/(.+)/.exec(merge)?.[1];
  if (!tracked || tracked === branch || remote === ".") return {};
  // For a fork, `gh pr checkout` gives an address as the remote, and calls the fork's main `owner/main`.
  const isFromFork = /[:/]/.test(remote) || (remote !== "origin" && branch === `${remote}/${tracked}`);
  if (isFromFork) return { branch: tracked };
  return isTrunk(repository, tracked, remote) || isPushed(repository, branch) ? {} : { branch: tracked };
}
