import { change } from "../state/change.ts";
import { commentsById } from "../state/comments.ts";
import { jumpTo } from "../state/link.ts";
import { mayResolve } from "../state/rights.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";

/** The resolved comments whose fix the pull request lacks. A person's own resolve settles one, whatever git says. */
export function LackingFixes({ ids, attempt }: { ids: string[]; attempt: AttemptWrite }) {
  // Another pull request on the same commit has comments that this review does not show.
  const lacking = ids.flatMap((id) => commentsById.value.get(id) ?? []);
  if (!lacking.length) return null;
  function settle(id: string) {
    attempt(() => change(id, "PATCH", { status: "resolved" }).then(() => announce("Settled")));
  }
  return (
    <ul class="lacking-fixes scroll">
      {lacking.map((comment) => (
        <li key={comment.id} class="row">
          <button type="button" class="row grow" onClick={() => jumpTo(comment)}>
            <span class="number resolved">{comment.number}</span> <bdi class="truncated">{comment.body}</bdi>
          </button>
          {mayResolve(comment) && (
            <Button
              aria-label={`Settle comment ${comment.number}`}
              title="Let the pull request merge without waiting for this fix"
              onClick={() => settle(comment.id)}
            >
              Settle
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
