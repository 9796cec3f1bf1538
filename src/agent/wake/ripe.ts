import type { Comment } from "../../review/comment.ts";
import { threadOf } from "../../review/history.ts";
import type { Store } from "../../stores/store.ts";
import { alsoWatchingAgents } from "../presence/claims.ts";

/** How long a reviewer who has pressed "Not fixed" has to say why, before an agent starts without that. */
const REASON_MS = 30_000;
/** The time of a reopening is from another machine's clock. */
const CLOCK_SLACK_MS = 2_000;

/** Whether an agent should start on a comment now. It should not while the reviewer may be typing what is still wrong. */
export function isRipe(comment: Comment): boolean {
  const last = threadOf(comment).at(-1);
  if (!last || !("change" in last) || !last.change.reasonFollows) return true;
  const ageMs = Date.now() - Date.parse(last.at);
  return !(ageMs > -CLOCK_SLACK_MS && ageMs < REASON_MS);
}

/** The same store, whose `watch` also calls back when a claim lapses, and when a changed comment may have become ripe. */
export function watchingForWork(store: Store): Store {
  return {
    ...store,
    watch(branch, onChange) {
      const over = new AbortController();
      function lookAgainLater(): void {
        setTimeout(() => over.signal.aborted || onChange(), REASON_MS + CLOCK_SLACK_MS).unref();
      }
      const unwatch = alsoWatchingAgents(store).watch(branch, () => {
        onChange();
        lookAgainLater();
      });
      lookAgainLater();
      return () => {
        over.abort();
        unwatch();
      };
    },
  };
}
