import { comments } from "../state/comments.ts";
import { isForOtherBranch, reviewedProject, trouble } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { allUnsentWords, keepWords, type UnsentWords } from "../state/unsent.ts";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.ts";

const SUBJECTS = { reply: "reply to", edit: "edit of" };

/** Words that name no project may be another's, so a page that names its own shows them only in their thread. */
const isOfThisProject = ({ project }: UnsentWords) =>
  project ? project === (reviewedProject() ?? project) : !shell.project;

/** Replies and edits that were being written when their comments left the review, or access to it ended, so that no thread shows them. */
export function StrandedWords() {
  const all = comments.value;
  const stranded = allUnsentWords().filter(
    (words) =>
      (all || trouble.value) &&
      isOfThisProject(words) &&
      !isForOtherBranch(words) &&
      !all?.some(({ id }) => id === words.id),
  );
  if (!stranded.length) return null;
  return (
    <>
      <h3>{all ? "Not sent, because the comment is gone" : "Not sent"}</h3>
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
