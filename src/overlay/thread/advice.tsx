import type { Comment } from "../../review/comment.ts";
import { DISMISSED, FIX_THIS, isAdvice } from "../../review/filters.ts";
import { change } from "../state/change.ts";
import { mayResolve, maySendToAgent } from "../state/rights.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";

/** Under a pin of `maple check`: the choice that makes it a comment like any other, or closes it. */
export function Advice({ comment, attempt }: { comment: Comment; attempt: AttemptWrite }) {
  if (!isAdvice(comment) || comment.status === "resolved") return null;
  const takeUp = () =>
    change(comment.id, "POST", { keys: [FIX_THIS] }, "/send").then(() => announce("Sent to the agent"));
  const dismiss = () =>
    change(comment.id, "PATCH", { resolution: { sha: "", note: DISMISSED } }).then(() => announce("Dismissed"));
  return (
    <div class="note">
      A check found this. It holds nothing until somebody on the team asks for a fix.
      <div class="row">
        {maySendToAgent() && (
          <Button kind="primary" onClick={() => attempt(takeUp)}>
            Fix this
          </Button>
        )}
        {mayResolve(comment) && <Button onClick={() => attempt(dismiss)}>Dismiss</Button>}
      </div>
    </div>
  );
}
