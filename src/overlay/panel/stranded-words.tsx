import { comments } from "../state/comments.ts";
import { isForOtherBranch } from "../state/session.ts";
import { allUnsentWords, keepWords } from "../state/unsent.ts";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.ts";

const SUBJECTS = { reply: "reply to", edit: "edit of" };

/** Replies and edits that were being written when their comments left the review, so that no thread shows them. */
export function StrandedWords() {
  const all = comments.value;
  const stranded = allUnsentWords().filter(
    (words) => all && !isForOtherBranch(words) && !all.some(({ id }) => id === words.id),
  );
  if (!stranded.length) return null;
  return (
    <>
      <h3>Not sent, because the comment is gone</h3>
      <ul class="rows">
        {stranded.map(({ kind, id, number, body }) => {
          const subject = `${SUBJECTS[kind]} ${number ? `comment ${number}` : "a comment"}`;
          return (
            <li key={`${kind} ${id}`} class="stranded">
              <p class="excerpt" dir="auto">
                {body}
              </p>
              <div class="row">
                <span class="truncated muted">Your {subject}</span>
                <Button aria-label={`Copy your ${subject}`} onClick={() => copy(body, "Your words")}>
                  Copy
                </Button>
                <Button aria-label={`Discard your ${subject}`} onClick={() => keepWords(kind, { id })}>
                  Discard
                </Button>
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
