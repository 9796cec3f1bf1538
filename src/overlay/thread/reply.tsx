import { useLayoutEffect, useState } from "preact/hooks";
import type { Comment } from "../../review/comment.ts";
import { awaitsAnswer } from "../../review/filters.ts";
import { repliesSinceResolve } from "../../review/history.ts";
import { load, save } from "../launcher/storage.ts";
import { change } from "../state/change.ts";
import { shareLogin } from "../state/login.ts";
import { isMine } from "../state/rights.ts";
import { shell } from "../state/shell.ts";
import { unsentWords } from "../state/unsent.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { canSend, SEND_KEYS, TextBox } from "../ui/text-box.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";
import { arrivedWording, REWORDED, sendReply, takeOutArrived, writeReply } from "./send-reply.ts";

function placeholderFor(comment: Comment): string {
  if (comment.status === "needs_reverify") return "What is still wrong?";
  return awaitsAnswer(comment) ? "Answer the question" : "Reply";
}

interface Props {
  comment: Comment;
  /** The comment has left the review, so nothing can be sent to it. */
  isGone: boolean;
  busy: boolean;
  attempt: AttemptWrite;
  forgetProblem(): void;
}

export function Reply({ comment, isGone, busy, attempt, forgetProblem }: Props) {
  const { id } = comment;
  const draft = unsentWords("reply", id);
  /** The reply after which this reviewer last said that it is fixed. */
  const [confirmedAfter, setConfirmedAfter] = useState(() => load<string>(`fixed:${id}`));
  /** The draft that is another wording of a reply that arrived. */
  const [reworded, setReworded] = useState<string>();
  const body = draft?.body ?? "";

  const arrived = arrivedWording(comment, draft);
  useLayoutEffect(() => {
    if (!arrived || busy) return;
    forgetProblem();
    if (!takeOutArrived(comment, arrived)) setReworded(unsentWords("reply", id)?.draftId);
  }, [arrived, busy]);

  async function post() {
    await sendReply(comment);
    announce("Reply sent");
  }

  async function notFixed() {
    // The reviewer goes on to say why, and does not wait for the answer.
    shell.root.querySelector<HTMLElement>(".reply textarea")?.focus();
    // The words go first, so that the agent has them when the comment comes back to it.
    if (body.trim()) await post();
    await change(id, "PATCH", {
      status: "needs_reverify",
      reasonFollows: !body.trim() && !repliesSinceResolve(comment).length,
    });
    // The login that was kept for its replays went with the resolve.
    if (isMine(comment)) shareLogin(id);
    announce("Marked as not fixed");
  }

  // A reply does not reopen a comment, and "still red" is easily sent in the belief that it does.
  const lastReply = repliesSinceResolve(comment).at(-1)?.id;
  const asksIfFixed = !isGone && lastReply !== undefined && lastReply !== confirmedAfter;

  function confirmFixed() {
    save(`fixed:${id}`, lastReply);
    setConfirmedAfter(lastReply);
    // The button goes away, and would take the focus with it.
    shell.root.querySelector<HTMLElement>(".thread .body")?.focus();
  }

  const offersNotFixed = comment.status === "resolved" && !asksIfFixed;
  return (
    <div class="reply">
      {asksIfFixed && (
        <div class="row" role="status">
          <b class="grow">Is it fixed?</b>
          <Button onClick={confirmFixed}>Yes</Button>
          <Button onClick={() => attempt(notFixed)}>Not fixed</Button>
        </div>
      )}
      <TextBox
        label="Reply"
        placeholder={placeholderFor(comment)}
        value={body}
        onInput={(text) => writeReply(comment, text)}
        onSend={() => isGone || attempt(post)}
      />
      {reworded && reworded === draft?.draftId && (
        <p class="note" role="status">
          {REWORDED}
        </p>
      )}
      {!isGone && (body || offersNotFixed) && (
        <div class="row justify-end">
          {offersNotFixed && <Button onClick={() => attempt(notFixed)}>Not fixed</Button>}
          {body && (
            <Button kind="primary" title={SEND_KEYS} disabled={!canSend(body)} onClick={() => attempt(post)}>
              {busy ? "Sending…" : "Send"}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
