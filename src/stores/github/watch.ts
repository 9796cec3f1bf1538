import { conversation, type IssueComment } from "../../github/comments.ts";
import { lineOf, type Pull } from "../../github/pulls.ts";
import type { GitHubRepository } from "../../github/repository.ts";
import type { Store } from "../store.ts";
import { isLeased } from "./claims.ts";
import { findFence } from "./fence.ts";
import { parseOnce } from "./read.ts";

/** Leaves time to read within three seconds of a new comment. An unchanged answer costs no rate limit. */
const POLL_MS = 1_500;
const POLL_AFTER_FAILURE_MS = 5_000;
/** A pull request's ETag changes with any push to its repository, so it is asked for less often than its comments. */
const POLLS_PER_LOOKUP = 20;

interface Poll {
  listeners: Set<() => void>;
  timer?: ReturnType<typeof setTimeout>;
}

/** What a poll compares of a post. A claim lapses with no edit, so the number that stand is a part of it. */
function traitsOf(post: IssueComment, branch: string): string[] {
  const body = post.body ?? "";
  const fence = findFence(body);
  if (!fence) return [];
  const content = body.includes('"claims":') ? parseOnce(post, fence, branch) : undefined;
  return [body, String(content?.ok && content.value.claims?.filter(isLeased).length)];
}

/** One poll for each branch, however many are watching its comments or its claims. */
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
        const posts = await conversation(repository, number).list();
        seen.push(head.sha, ...posts.flatMap((post) => traitsOf(post, head.ref)));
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
