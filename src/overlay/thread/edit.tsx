import type { Comment } from "../../review/comment.ts";
import type { ChangedComment } from "../../review/wire.ts";
import { change } from "../state/change.ts";
import { me } from "../state/session.ts";
import { keepWords, unsentWords } from "../state/unsent.ts";
import { notify } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { canSend, TextBox } from "../ui/text-box.tsx";
import type { AttemptWrite } from "../ui/use-action.ts";

interface Props {
  comment: Comment;
  text: string;
  /** The comment has left the review, so the edit cannot be saved. */
  isGone: boolean;
  busy: boolean;
  attempt: AttemptWrite;
}

/** Begins an edit, or goes on with the one that was begun. */
export function startEdit(comment: Comment): void {
  keepWords("edit", comment, unsentWords("edit", comment.id) ?? { body: comment.body });
}

export function Edit({ comment, text, isGone, busy, attempt }: Props) {
  const outlasts = me.value?.outlasts?.edit;
  async function save() {
    const { remains }: ChangedComment = await change(comment.id, "PATCH", { body: text.trim() });
    // The box stays if the reviewer went on typing while this was being saved.
    if (unsentWords("edit", comment.id)?.body === text) keepWords("edit", comment);
    if (remains) notify(remains);
  }
  return (
    <>
      <TextBox
        label="Edit"
        takesFocus
        value={text}
        onInput={(body) => keepWords("edit", comment, { body })}
        onSend={() => isGone || attempt(save)}
      />
      {!isGone && outlasts && <p class="muted">{outlasts}</p>}
      {!isGone && (
        <div class="row justify-end">
          <Button kind="quiet" onClick={() => keepWords("edit", comment)}>
            Cancel
          </Button>
          <Button kind="primary" disabled={!canSend(text)} aria-busy={busy} onClick={() => attempt(save)}>
            Save
          </Button>
        </div>
      )}
    </>
  );
}
