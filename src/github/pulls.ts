import * as z from "zod/mini";
import { MapleError } from "../review/error.ts";
import type { PullRequest, PullRequests } from "../review/pull-request.ts";
import { listAll, pageOf } from "./paging.ts";
import { ifMissing } from "./refusal.ts";
import type { GitHubRepository } from "./repository.ts";

const repoSchema = z.object({ full_name: z.optional(z.string()), private: z.optional(z.boolean()) });

const pullSchema = z.object({
  id: z.number(),
  number: z.number(),
  state: z.string(),
  html_url: z.string(),
  head: z.object({ ref: z.string(), sha: z.string(), repo: z.nullish(repoSchema) }),
  base: z.object({ repo: z.nullish(repoSchema) }),
});
const pullsSchema = z.array(pullSchema);

export type Pull = z.infer<typeof pullSchema>;

const needs = "Pull requests: Read";

function openPullsCall({ path, fullName }: GitHubRepository, query = "") {
  const doing = `list the pull requests of ${fullName}`;
  return { path: `${path}/pulls?state=open${query}`, schema: pullsSchema, doing, needs };
}

export function getPull({ client, path, fullName }: GitHubRepository, number: number): Promise<Pull> {
  const doing = `read pull request #${number} of ${fullName}`;
  return client.get({ path: `${path}/pulls/${number}`, schema: pullSchema, doing, needs });
}

export function openPulls(repository: GitHubRepository): Promise<Pull[]> {
  return listAll(repository.client, openPullsCall(repository));
}

/** Open or closed, newest first. */
export function pullsWithHeadOf({ client, path, fullName }: GitHubRepository, { head }: Pull): Promise<Pull[]> {
  const filter = encodeURIComponent(`${head.repo?.full_name?.split("/")[0]}:${head.ref}`);
  const doing = `list the pull requests of ${fullName}`;
  return client.get({ path: `${path}/pulls?state=all&head=${filter}`, schema: pullsSchema, doing, needs });
}

const isOwn = ({ head, base }: Pull) => head.repo?.full_name === base.repo?.full_name;

/** A reopened pull request need not be on the first page, so the whole list is read again this often. */
const FORK_SEARCH_MS = 60_000;

/**
 * Gives a function that finds a branch's open pull request: number `pinned` if that has the branch, else the newest
 * from the repository itself, else every one from a fork.
 */
export function pullFinder(repository: GitHubRepository, pinned?: number): (branch: string) => Promise<Pull[]> {
  const { client, owner } = repository;
  let searched: { firstPage: Pull[]; all: Pull[]; atMs: number } | undefined;

  async function inForks(branch: string): Promise<Pull[]> {
    const { value: firstPage, hasNext } = await client.page(pageOf(openPullsCall(repository), 1));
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
    if (named?.head.ref === branch) return named.state === "open" ? [named] : [];
    const byHead = await client.get(openPullsCall(repository, `&head=${encodeURIComponent(`${owner}:${branch}`)}`));
    // GitHub ignores a filter that it does not understand, and sends every pull request.
    const own = byHead.find((pull) => pull.head.ref === branch && isOwn(pull));
    if (own) return [own];
    const others = await inForks(branch);
    // After a transfer the configured owner is out of date, and the filter finds nothing.
    const moved = others.find(isOwn);
    return moved ? [moved] : others;
  };
}

export function noPullRequest({ fullName }: GitHubRepository, branch: string): MapleError {
  return new MapleError("no_pull_request", {
    kind: "conflict",
    problem: `No open pull request in ${fullName} has the branch ${JSON.stringify(branch)}, and a review lives on one.`,
    fix: "Check the branch's name, or push it and open a pull request (a draft will do).",
  });
}

export function severalPullRequests(branch: string, pulls: readonly Pull[]): MapleError {
  const numbers = pulls.slice(0, 10).map(({ number }) => `#${number}`);
  return new MapleError("several_pull_requests", {
    kind: "conflict",
    problem: `Pull requests from several forks have the branch ${JSON.stringify(branch)}: ${numbers.join(", ")}.`,
    fix: "Set MAPLE_PULL_REQUEST to the number of the one that is meant.",
  });
}

function describePull({ number, html_url, head }: Pull): PullRequest {
  return { number, url: html_url, head: head.sha, branch: head.ref };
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
      const pull = await getPull(repository, number);
      return pull.state === "open" ? describePull(pull) : undefined;
    },
    open: async () => (await openPulls(repository)).map(describePull),
  };
}
