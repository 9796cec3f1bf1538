import type { PullRequest } from "../review/pull-request.ts";
import { carriedOver } from "./carry.ts";
import { describePull, getPull, isOwn, lineOf, openPulls, type Pull, pullsFrom, pullsWithHeadOf } from "./pulls.ts";
import { ifMissing } from "./refusal.ts";
import type { GitHubRepository } from "./repository.ts";

/** A pull request, open or closed, for a store that keeps its comments by the branch's name. */
export interface BranchPull extends PullRequest {
  state: "open" | "merged" | "closed";
  /** The fork's full name. Absent for the repository's own branch. */
  fork?: string | undefined;
  openedAt: string;
  closedAt?: string | undefined;
  /** Its own number, and those of the pull requests whose comments are in its review. */
  line: number[];
}

async function othersInReview(repository: GitHubRepository, pull: Pull, all: readonly Pull[]): Promise<Pull[]> {
  if (pull.state === "open") return (await lineOf(repository, pull)).others;
  const closedBefore = ({ number, closed_at }: Pull) =>
    closed_at === pull.closed_at ? number < pull.number : closed_at && closed_at < (pull.closed_at ?? "");
  return carriedOver([pull], all.filter(closedBefore));
}

function describe(pull: Pull, others: readonly Pull[]): BranchPull {
  const closedAs = pull.merged_at ? "merged" : "closed";
  return {
    ...describePull(pull),
    state: pull.state === "open" ? "open" : closedAs,
    fork: isOwn(pull) ? undefined : (pull.head.repo?.full_name ?? "a deleted fork"),
    openedAt: pull.created_at ?? "",
    closedAt: pull.closed_at ?? undefined,
    line: [pull, ...others].map(({ number }) => number),
  };
}

/**
 * The pull requests from branches of one name: the repository's own, and those of each fork that has one open or has
 * one of `numbers`. GitHub cannot list those of the other forks.
 */
export async function pullsOfBranch(
  repository: GitHubRepository,
  branch: string,
  numbers: readonly number[],
): Promise<BranchPull[]> {
  const found = new Map<number, BranchPull>();

  async function addAll(all: readonly Pull[]): Promise<void> {
    for (const pull of all) found.set(pull.number, describe(pull, await othersInReview(repository, pull, all)));
  }

  async function addWithItsHead(pull: Pull | undefined): Promise<void> {
    if (pull?.head.ref !== branch || found.has(pull.number)) return;
    const others = (await pullsWithHeadOf(repository, pull)).filter(({ number }) => number !== pull.number);
    await addAll([pull, ...others]);
  }

  await addAll((await pullsFrom(repository, repository.owner, branch)).filter(isOwn));
  for (const pull of await openPulls(repository)) await addWithItsHead(pull);
  for (const number of numbers) {
    if (!found.has(number)) await addWithItsHead(await getPull(repository, number).catch(ifMissing));
  }
  return [...found.values()];
}
