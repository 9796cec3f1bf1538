import { useState } from "preact/hooks";
import type { Comment } from "../../review/comment.ts";
import { awaitsAnswer } from "../../review/filters.ts";
import { repliesSinceResolve } from "../../review/history.ts";
import { load, save } from "../launcher/storage.ts";
import { change } from "../state/comments.ts";
import { shareLogin } from "../state/login.ts";
import { newId } from "../state/new-id.ts";
import { isMine } from "../state/rights.ts";
import { shell } from "../state/shell.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { canSend, SEND_KEYS, TextBox } from "../ui/text-box.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";

interface Unsent {
  body: string;
  draftId: string;
}

/** Unsent replies are kept here as well as in storage, so that closing a thread loses none where storage is blocked. */
const unsent = new Map<string, Unsent | undefined>();

function placeholderFor(comment: Comment): string {
  if (comment.status === "needs_reverify") return "What is still wrong?";
  return awaitsAnswer(comment) ? "Answer the question" : "Reply";
}

export function Reply({ comment, busy, attempt }: { comment: Comment; busy: boolean; attempt: AttemptWrite }) {
  const { id } = comment;
  const [draft, setDraft] = useState(() => unsent.get(id) ?? load<Unsent>(`reply:${id}`));
  /** The reply after which this reviewer last said that it is fixed. */
  const [confirmedAfter, setConfirmedAfter] = useState(() => load<string>(`fixed:${id}`));
  const body = draft?.body ?? "";

  function write(text: string) {
    // The route ignores a reply whose `draftId` it has seen, so a retry keeps its id and every edit gets a new one.
    const next = text ? { body: text, draftId: newId() } : undefined;
    unsent.set(id, next);
    save(`reply:${id}`, next);
    setDraft(next);
  }

  async function post() {
    await change(id, "POST", { ...draft, body: body.trim() }, "/replies");
    const latest = unsent.get(id) ?? draft;
    // The box is not cleared if the reviewer went on typing while this was being sent.
    if (latest === draft) write("");
    announce("Reply sent");
  }

  async function notFixed() {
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
  const asksIfFixed = lastReply !== undefined && lastReply !== confirmedAfter;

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
        onInput={write}
        onSend={() => attempt(post)}
      />
      {(body || offersNotFixed) && (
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
