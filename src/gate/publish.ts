import { MapleError, messageOf } from "../review/error.ts";
import { type Store, withWarnings } from "../stores/store.ts";
import type { Judgement } from "./judge.ts";
import type { Publisher } from "./publishers.ts";

/** A review that changes faster than this has later publishers on their way. */
const MAX_ROUNDS = 5;

const commitToPublishOn = ({ sha, hasNoPullRequest }: Judgement) => (hasNoPullRequest ? null : sha);

/**
 * Publishes the verdict, then judges again, until nothing has changed. GitHub keeps whichever write comes last, so
 * a slow publisher can put an old verdict over a newer one, but it then sees that and corrects it.
 */
export async function publishGate(judgeNow: () => Promise<Judgement>, publish: Publisher): Promise<Judgement> {
  let judgement = await judgeNow();
  for (let round = 1; ; round++) {
    const { verdict, hints } = judgement;
    const sha = commitToPublishOn(judgement);
    if (!sha) {
      throw new MapleError("no_head_commit", {
        kind: verdict.reason === "unreadable" ? "unavailable" : "conflict",
        problem: "The gate was not published, since no head commit is known.",
        fix: hints[0] ?? verdict.summary,
      });
    }
    await publish(sha, judgement);
    if (round === MAX_ROUNDS) return judgement;

    const again = await judgeNow();
    // If GitHub has stopped saying what the head is, the gate holds on the last one.
    const next = again.error && !again.url ? { ...again, sha } : again;
    const isUnchanged = next.sha === sha && JSON.stringify(next.verdict) === JSON.stringify(verdict);
    // A pull request that was merged meanwhile has no commit left to publish on.
    if (isUnchanged || !commitToPublishOn(next)) return judgement;
    judgement = next;
  }
}

/**
 * The same store, with `publish` awaited after each change that can alter a verdict. It is awaited because a serverless
 * host stops at the answer. If it fails, the change still stands, and comes back with a warning.
 */
export function publishAfterChanges(store: Store, publish: (branch: string) => Promise<unknown>): Store {
  return {
    ...store,
    async apply(branch, changes) {
      const saved = await store.apply(branch, changes);
      if (changes.every(({ type }) => type === "reply" || type === "illustrate")) return saved;
      try {
        await publish(branch);
        return saved;
      } catch (error) {
        const done = changes.some(({ type }) => type === "resolve") ? "The comment is resolved" : "The change is saved";
        return withWarnings(saved, [`${done}, but the gate was not refreshed. ${messageOf(error)}`]);
      }
    },
  };
}
