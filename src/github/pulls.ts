import * as z from "zod/mini";
import { MapleError } from "../review/error.ts";
import { lackingFixes } from "../review/fix/lacking.ts";
import type { PullRequest, PullRequests } from "../review/pull-request.ts";
import { carriedOver } from "./carry.ts";
import { listAll, pageOf } from "./paging.ts";
import { pullContent } from "./pull-content.ts";
import { ifMissing } from "./refusal.ts";
import type { GitHubRepository } from "./repository.ts";

const repoSchema = z.object({ full_name: z.optional(z.string()), private: z.optional(z.boolean()) });

const pullSchema = z.object({
  id: z.number(),
  number: z.number(),
  state: z.string(),
  html_url: z.string(),
  created_at: z.optional(z.string()),
  closed_at: z.nullish(z.string()),
  merged_at: z.nullish(z.string()),
  head: z.object({ ref: z.string(), sha: z.string(), repo: z.nullish(repoSchema) }),
  base: z.object({ ref: z.optional(z.string()), repo: z.nullish(repoSchema) }),
});
const pullsSchema = z.array(pullSchema);
const commitsSchema = z.array(z.object({ sha: z.string() }));

export type Pull = z.infer<typeof pullSchema>;

const needs = "Pull requests: Read";

function pullsCall({ path, fullName }: GitHubRepository, query: string) {
  const doing = `list the pull requests of ${fullName}`;
  return { path: `${path}/pulls?${query}`, schema: pullsSchema, doing, needs };
}

export function getPull({ client, path, fullName }: GitHubRepository, number: number): Promise<Pull> {
  const doing = `read pull request #${number} of ${fullName}`;
  return client.get({ path: `${path}/pulls/${number}`, schema: pullSchema, doing, needs });
}

export function openPulls(repository: GitHubRepository): Promise<Pull[]> {
  return listAll(repository.client, pullsCall(repository, "state=open"));
}

/** The pull requests from one owner's branch, newest first: every open one, and the latest of the closed. */
export async function pullsFrom(repository: GitHubRepository, owner: string, branch: string): Promise<Pull[]> {
  const head = `head=${encodeURIComponent(`${owner}:${branch}`)}`;
  const { value: latest, hasNext } = await repository.client.page(pullsCall(repository, `state=all&${head}`));
  const open = hasNext ? await repository.client.get(pullsCall(repository, `state=open&${head}`)) : [];
  const older = open.filter(({ number }) => !latest.some((pull) => pull.number === number));
  // GitHub ignores a filter that it does not understand, and sends every pull request.
  return [...latest, ...older].filter((pull) => pull.head.ref === branch);
}

export const isOwn = ({ head, base }: Pull) => head.repo?.full_name === base.repo?.full_name;
const isOpen = ({ state }: Pull) => state === "open";

/** Whether two pull requests are from one branch of one repository. A fork that was deleted is like no other. */
export function sameHead(a: Pull, b: Pull): boolean {
  const from = a.head.repo?.full_name;
  return a.number === b.number || (from !== undefined && from === b.head.repo?.full_name && a.head.ref === b.head.ref);
}

/** Open or closed, newest first. */
export async function pullsWithHeadOf(repository: GitHubRepository, pull: Pull): Promise<Pull[]> {
  const owner = pull.head.repo?.full_name?.split("/")[0];
  return owner ? (await pullsFrom(repository, owner, pull.head.ref)).filter((other) => sameHead(pull, other)) : [];
}

/** Whether a commit is among a pull request's first hundred. */
async function hasCommit({ client, path, fullName }: GitHubRepository, { number }: Pull, sha: string) {
  const doing = `list the commits of pull request #${number} of ${fullName}`;
  const call = { path: `${path}/pulls/${number}/commits`, schema: commitsSchema, doing, needs };
  return (await client.get(pageOf(call, 1))).some((commit) => commit.sha === sha);
}

/** The other pull requests from a pull request's branch. */
interface Line {
  /** Those that share its review: the open ones, and then those that were closed without a merge. */
  others: Pull[];
  /** Those that were merged, or whose work is over for another reason. */
  finished: Pull[];
}

export async function lineOf(repository: GitHubRepository, pull: Pull): Promise<Line> {
  const all = (await pullsWithHeadOf(repository, pull)).filter(({ number }) => number !== pull.number);
  const open = all.filter(isOpen);
  const carried = await carriedOver([pull, ...open], all, ({ head }) => hasCommit(repository, pull, head.sha));
  const others = [...open, ...carried];
  return { others, finished: all.filter((other) => !others.includes(other)) };
}

/** The open pull request that has this one's review: itself, or the one that took its place. */
async function carrierOf(repository: GitHubRepository, pull: Pull): Promise<Pull | undefined> {
  if (isOpen(pull)) return pull;
  const next = pull.merged_at ? undefined : (await pullsWithHeadOf(repository, pull)).find(isOpen);
  const carries = next && (await lineOf(repository, next)).others.some(({ number }) => number === pull.number);
  return carries ? next : undefined;
}

/** A reopened pull request need not be on the first page, so the whole list is read again this often. */
const FORK_SEARCH_MS = 60_000;

/**
 * Gives a function that finds a branch's open pull request: the one with the review of number `pinned` if that has the
 * branch, else the newest from the repository itself, else the newest from each fork.
 */
export function pullFinder(repository: GitHubRepository, pinned?: number): (branch: string) => Promise<Pull[]> {
  const { client, owner } = repository;
  let searched: { firstPage: Pull[]; all: Pull[]; atMs: number } | undefined;

  async function inForks(branch: string): Promise<Pull[]> {
    const { value: firstPage, hasNext } = await client.page(pageOf(pullsCall(repository, "state=open"), 1));
    const hasBranch = ({ head, state }: Pull) => head.ref === branch && state === "open";
    if (!hasNext) return firstPage.filter(hasBranch);
    if (searched?.firstPage !== firstPage || client.clock.now() - searched.atMs > FORK_SEARCH_MS) {
      searched = { firstPage, all: await openPulls(repository), atMs: client.clock.now() };
    }
    const found = searched.all.filter(hasBranch);
    return (await Promise.all(found.map(({ number }) => getPull(repository, number)))).filter(hasBranch);
  }

  return async (branch) => {
    const named = pinned ? await getPull(repository, pinned).catch(ifMissing) : undefined;
    if (named?.head.ref === branch) {
      const carrier = await carrierOf(repository, named);
      return carrier ? [carrier] : [];
    }
    const own = (await pullsFrom(repository, owner, branch)).find((pull) => isOpen(pull) && isOwn(pull));
    if (own) return [own];
    const others = await inForks(branch);
    // After a transfer the configured owner is out of date, and the filter finds nothing.
    const moved = others.find(isOwn);
    return moved ? [moved] : others.filter((pull) => pull === others.find((other) => sameHead(pull, other)));
  };
}

export function noPullRequest({ fullName }: GitHubRepository, branch: string): MapleError {
  return new MapleError("no_pull_request", {
    kind: "conflict",
    problem: `No open pull request in ${fullName} has the branch ${JSON.stringify(branch)}, and a review lives on one.`,
    fix: "Check the branch's name, or push it and open a pull request (a draft will do).",
  });
}

export function severalPullRequests(branch: string, pulls: readonly { number: number }[]): MapleError {
  const numbers = pulls.slice(0, 10).map(({ number }) => `#${number}`);
  return new MapleError("several_pull_requests", {
    kind: "conflict",
    problem: `Pull requests from several forks have the branch ${JSON.stringify(branch)}: ${numbers.join(", ")}.`,
    fix: "Set MAPLE_PULL_REQUEST to the number of the one that is meant.",
  });
}

export function describePull({ number, html_url, head, base }: Pull): PullRequest {
  return { number, url: html_url, head: head.sha, branch: head.ref, base: base.ref };
}

/** A repository's open pull requests, in Maple's own terms. Each answer is GitHub's at that moment. */
export function pullRequestsOf(repository: GitHubRepository, pinned?: number): PullRequests {
  const findPulls = pullFinder(repository, pinned);
  return {
    async ofBranch(branch) {
      const pulls = await findPulls(branch);
      if (pulls.length > 1) throw severalPullRequests(branch, pulls);
      return pulls[0] && describePull(pulls[0]);
    },
    async withNumber(number) {
      const pull = await carrierOf(repository, await getPull(repository, number));
      return pull && describePull(pull);
    },
    open: async () => (await openPulls(repository)).map(describePull),
    lackingFixes: (pull, comments) => lackingFixes(comments, pullContent(repository, pull)),
  };
}
