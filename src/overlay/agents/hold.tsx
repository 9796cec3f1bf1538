import type { Comment } from "../../review/comment.ts";
import { isGuest, STAGES } from "../state/agents.ts";
import { change } from "../state/change.ts";
import { maySendToAgent } from "../state/rights.ts";
import { announce, notify } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";

interface Props {
  comment: Comment;
  keys: string[];
  attempt: AttemptWrite;
}

/** Stands right under a guest's words that are held, so that a member sends on only what is above the button. */
export function Hold({ comment, keys, attempt }: Props) {
  if (keys.length === 0) return null;
  async function sendOn() {
    const { sent = [] } = await change(comment.id, "POST", { keys }, "/send");
    if (keys.every((key) => sent.includes(key))) announce("Sent to the agent");
    else notify("Something changed, so it was not sent. Read it again.");
  }
  return (
    <div class="hold row">
      <span class="grow">
        <b>{STAGES.held}</b>
        <span class="muted">
          {isGuest() ? "The team decides what goes to the agent." : "Read it before you send it."}
        </span>
      </span>
      {maySendToAgent() && (
        <Button kind="primary" onClick={() => attempt(sendOn)}>
          Send to agent
        </Button>
      )}
    </div>
  );
}
