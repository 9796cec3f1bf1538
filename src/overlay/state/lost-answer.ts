import { effect, untracked } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { accept, change, comments } from "./comments.ts";
import { type CommentDraft, drafts, updateDraft } from "./drafts.ts";
import { attemptOf, isLike, mustLeaveOut, postBodyOf } from "./post-body.ts";
import { call } from "./request.ts";
import { failure, sending } from "./send.ts";
import { shell } from "./shell.ts";
import { uploadPictures } from "./uploads.ts";
import { notify } from "./view.ts";

// A send can arrive although its answer is lost. The comment is then stored while its draft is still here, and what the
// reviewer does to the draft has to reach the comment too.

function arrivedAs({ attempt }: CommentDraft): Comment | undefined {
  return attempt && comments.value?.find((each) => isLike(each, attempt.body) && !attempt.earlier.includes(each.id));
}

/** Sends what has been blurred, removed or dropped since. The words may be half rewritten, so they wait for Send. */
async function amend(id: string, body: string): Promise<void> {
  await uploadPictures(id);
  const draft = drafts.peek().find((each) => each.id === id);
  if (!draft?.attempt) return;
  const posted = await postBodyOf({ ...draft, body }, await mustLeaveOut(draft.typed));
  const comment = await call<Comment>("POST", "/comments", posted);
  updateDraft(id, { attempt: { ...draft.attempt, included: attemptOf(draft).included } });
  accept(comment);
}

const amending = new Set<string>();

function reconcile(draft: CommentDraft, comment: Comment) {
  const { id, attempt } = draft;
  const message = `This did arrive, as comment ${comment.number}. Send updates it, and Discard deletes it.`;
  if (draft.open && failure.peek()?.message !== message) failure.value = { ids: [id], message };
  if (attempt?.included === attemptOf(draft).included || amending.has(id)) return;
  amending.add(id);
  // After a failure, the next change or read of the comments tries again.
  amend(id, comment.body)
    .catch(() => {})
    .finally(() => amending.delete(id));
}

let watching: AbortSignal | undefined;

/** Keeps each draft whose send got no answer in step with the comment that it may have become. */
export function watchLostAnswers(): void {
  if (watching === shell.signal) return;
  watching = shell.signal;
  const stop = effect(() => {
    for (const draft of drafts.value) {
      const comment = !sending.value.includes(draft.id) && arrivedAs(draft);
      if (comment) untracked(() => reconcile(draft, comment));
    }
  });
  shell.signal.addEventListener("abort", stop);
}

/** Deletes the comment that a discarded draft became, as soon as the route shows that there is one. */
export function takeBack(draft: CommentDraft): void {
  let isDone = false;
  const stop = effect(() => {
    const comment = !isDone && arrivedAs(draft);
    if (!comment) return;
    isDone = true;
    change(comment.id, "DELETE").catch(() =>
      notify("The discarded draft had arrived, and is not deleted. Open its pin."),
    );
  });
  shell.signal.addEventListener("abort", stop);
}
