import { replyToComment } from "../agent/reply.ts";
import type { Comment } from "../review/comment.ts";
import { versionOf } from "../review/version.ts";
import type { BatchResult } from "./batch.ts";
import { namedPaths } from "./copy/land.ts";
import { shortLabel } from "./run/comments.ts";
import type { WorkSetting } from "./setting.ts";

/** How often a comment starts again for nothing, because the checkout changed under its fix. */
const FREE_RESTARTS = 3;

/** Whatever a person adds to a comment makes it a new one to try. */
const keyOf = (comment: Comment) => `${comment.id} ${versionOf(comment)}`;

/** Counts the failed tries at each comment. A thread that says "gave up" is what keeps a later process from trying. */
export function createTries({ project, options, report }: WorkSetting) {
  const failed = new Map<string, { count: number; reason: string }>();
  const isSpent = (comment: Comment) => (failed.get(keyOf(comment))?.count ?? 0) >= options.tries;
  const restarts = new Map<string, number>();

  function fail(comment: Comment, reason: string): void {
    const count = (failed.get(keyOf(comment))?.count ?? 0) + 1;
    failed.set(keyOf(comment), { count, reason });
    report(`Try ${count} of ${options.tries} at ${shortLabel(comment)} failed: ${reason}.`, "bad");
  }

  function restart(comments: readonly Comment[], paths: readonly string[]): void {
    report(`A fix was not committed, because the lines around it in ${namedPaths(paths)} changed during the run.`);
    for (const comment of comments) {
      const count = (restarts.get(keyOf(comment)) ?? 0) + 1;
      restarts.set(keyOf(comment), count);
      if (count > FREE_RESTARTS) fail(comment, `the lines around the fix in ${namedPaths(paths)} kept changing`);
      else report(`${shortLabel(comment)} starts again on a new copy, and has lost no try.`);
    }
  }

  return {
    isSpent,

    /** Counts a try against the comments that a run failed at. */
    charge(batch: readonly Comment[], { progress, blame }: BatchResult): void {
      if (!blame || "failure" in blame) return;
      const unfinished = batch.filter(({ id }) => !progress.finished.has(id));
      const inHand = unfinished.filter(({ id }) => progress.begun.has(id));
      if ("outdated" in blame) {
        restart(inHand.length > 0 ? inHand : unfinished, blame.outdated);
        return;
      }
      // A run that finished nothing must cost something, or it would be repeated for ever.
      const isOnAll = blame.isOnAll || (inHand.length === 0 && progress.finished.size === 0);
      for (const comment of isOnAll ? unfinished : inHand) {
        const overlap = progress.overlaps.get(comment.id);
        const reason = overlap
          ? `the fix overlaps uncommitted edits in ${namedPaths(overlap)}, which have to be committed first`
          : blame.reason;
        fail(comment, reason);
      }
      report(blame.advice);
    },

    /** Says in a comment's thread that its tries are spent. As a question, so that it waits for a person. */
    async giveUp(comment: Comment, review: string): Promise<void> {
      const { count = 0, reason } = failed.get(keyOf(comment)) ?? {};
      const tries = count === 1 ? "1 try" : `${count} tries`;
      const body = `The agent gave up after ${tries}: ${reason}. Reply here to have it try again.`;
      await replyToComment(project, "agent", { id: comment.id, branch: review, body, needsAnswer: true });
      failed.delete(keyOf(comment));
      restarts.delete(keyOf(comment));
      report(`Gave up on ${shortLabel(comment)}, and said so in its thread.`, "bad");
    },
  };
}
