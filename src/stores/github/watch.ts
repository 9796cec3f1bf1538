import { conversation } from "../../github/comments.ts";
import { lineOf, type Pull } from "../../github/pulls.ts";
import type { GitHubRepository } from "../../github/repository.ts";
import type { Store } from "../store.ts";
import { findFence } from "./fence.ts";

/** Leaves time to read within three seconds of a new comment. An unchanged answer costs no rate limit. */
const POLL_MS = 1_500;
const POLL_AFTER_FAILURE_MS = 5_000;
/** A pull request's ETag changes with any push to its repository, so it is asked for less often than its comments. */
const POLLS_PER_LOOKUP = 20;

interface Poll {
  listeners: Set<() => void>;
  timer?: ReturnType<typeof setTimeout>;
}

/** One poll for each branch, however many are watching it. */
export function watcher(repository: GitHubRepository, find: (branch: string) => Promise<Pull[]>): Store["watch"] {
  const polls = new Map<string, Poll>();

  async function pullsOf(branch: string): Promise<Pull[]> {
    const [pull] = await find(branch);
    return pull ? [pull, ...(await lineOf(repository, pull)).others] : [];
  }

  function start(branch: string) {
    const poll: Poll = { listeners: new Set() };
    let pulls: Pull[] = [];
    let last: string[] | undefined;

    async function look(count: number): Promise<string[]> {
      if (pulls.length === 0 || count % POLLS_PER_LOOKUP === 0) pulls = await pullsOf(branch);
      const seen: string[] = [];
      for (const { number, head } of pulls) {
        const bodies = (await conversation(repository, number).list()).map(({ body }) => body ?? "");
        seen.push(head.sha, ...bodies.filter(findFence));
      }
      return seen;
    }

    async function tick(count: number): Promise<void> {
      const seen = await look(count).catch(() => undefined);
      if (poll.listeners.size === 0) return;
      const now = seen ?? ["failed"];
      // The first look has nothing to compare with, and a change may have come before it.
      const changed = now.length !== last?.length || now.some((part, index) => part !== last?.[index]);
      last = now;
      poll.timer = setTimeout(tick, seen ? POLL_MS : POLL_AFTER_FAILURE_MS, count + 1);
      if (changed) for (const listener of poll.listeners) listener();
    }

    poll.timer = setTimeout(tick, POLL_MS, 0);
    polls.set(branch, poll);
    return poll;
  }

  return (branch, onChange) => {
    const poll = polls.get(branch) ?? start(branch);
    const listener = () => onChange();
    poll.listeners.add(listener);
    return () => {
      if (!poll.listeners.delete(listener) || poll.listeners.size > 0) return;
      clearTimeout(poll.timer);
      polls.delete(branch);
    };
  };
}
