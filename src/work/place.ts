import { setTimeout as sleep } from "node:timers/promises";
import { chooseBranch } from "../config/branch.ts";
import { gitLine } from "../git/run.ts";
import { pullRequestIn } from "../git/upstream.ts";
import { MapleError } from "../review/error.ts";
import { stateOf } from "./checkout-state.ts";
import type { WorkSetting } from "./setting.ts";

const POLL_MS = 500;

/** Where a batch is done. The two names differ only where a variable names the review. */
export interface WorkPlace {
  /** The branch that gets the commits. */
  branch: string;
  /** The branch whose comments are fixed. */
  review: string;
}

/** Waits, unless a signal aborts first. */
export const pause = (ms: number, signal: AbortSignal) => sleep(ms, undefined, { signal }).catch(() => {});

/** Where work can be done now, or why it cannot. */
export async function placeOf({ checkout, project, env }: WorkSetting): Promise<WorkPlace | { obstacle: MapleError }> {
  const state = stateOf(checkout);
  if ("obstacle" in state) return state;
  const { branch } = state;
  const review = project.checkout.branch() ?? chooseBranch(env) ?? branch;
  if (review === branch) return { branch, review };
  const upstream = await gitLine(checkout.root, "config", `branch.${branch}.merge`);
  if (upstream === review || upstream === `refs/heads/${review}`) return { branch, review };

  const number = pullRequestIn(review);
  const whose = number ? `pull request ${number}` : `the branch ${JSON.stringify(review)}`;
  const obstacle = new MapleError("other_branch", {
    problem: `The review is that of ${whose}, but ${JSON.stringify(branch)} is checked out, and would get its fixes.`,
    fix: number ? `Run \`gh pr checkout ${number}\` first.` : "Switch to that branch, or unset MAPLE_BRANCH.",
  });
  return { obstacle };
}

/**
 * Runs `work` with a signal that aborts when the checkout's state changes, or when `maple work` is stopped.
 * After a change, its reason is a sentence about that.
 */
export async function whileInPlace<T>({ checkout, stop }: WorkSetting, work: (signal: AbortSignal) => Promise<T>) {
  function describe(): string {
    const state = stateOf(checkout);
    return "obstacle" in state ? state.obstacle.problem : `The checkout is on ${JSON.stringify(state.branch)} now.`;
  }
  const first = describe();
  const moved = new AbortController();
  const abort = () => moved.abort();
  const timer = setInterval(() => {
    const now = describe();
    if (now !== first) moved.abort(now);
  }, POLL_MS);
  stop.addEventListener("abort", abort);
  if (stop.aborted) abort();
  try {
    return await work(moved.signal);
  } finally {
    clearInterval(timer);
    stop.removeEventListener("abort", abort);
    abort();
  }
}
