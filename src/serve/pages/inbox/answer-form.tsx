/** @jsxImportSource hono/jsx */
import type { PropsWithChildren } from "hono/jsx";
import type { Author, Comment } from "../../../review/comment.ts";
import { awaitsAnswer, isAdvice } from "../../../review/filters.ts";
import { randomSeed } from "../../../review/seed.ts";
import { isTrusted } from "../../../review/trusted.ts";
import { type AnswerVerb, type InboxAnswer, markOf } from "./answer.ts";
import type { InboxRow } from "./branch-review.ts";
import { isOpenAdvice } from "./filters.ts";

/** What became of the last answer. */
export interface AnswerOutcome {
  done?: AnswerVerb | undefined;
  /** Why it was not saved, and what had been typed. */
  refused?: Pick<InboxAnswer, "words" | "draft"> & { reason: string };
}

type BoxProps = PropsWithChildren<
  Pick<InboxAnswer, "words" | "draft" | "seen" | "keys"> & { action: string; placeholder?: string; isRefused: boolean }
>;

/** The box has no `maxlength`, which would cut pasted words short without saying so. */
export function AnswerBox({ action, words, draft, seen, keys, placeholder, isRefused, children }: BoxProps) {
  return (
    <form class="stack" method="post" action={action}>
      <input type="hidden" name="draft" value={draft} />
      <input type="hidden" name="seen" value={seen} />
      {keys.map((key) => (
        <input type="hidden" name="key" value={key} />
      ))}
      <textarea
        name="words"
        rows={3}
        dir="auto"
        aria-label="Reply"
        placeholder={placeholder}
        autofocus={isRefused}
        aria-describedby={isRefused ? "refusal" : undefined}
      >
        {words}
      </textarea>
      {children}
    </form>
  );
}

export function Verb({ verb, isMain, children }: PropsWithChildren<{ verb: AnswerVerb; isMain?: boolean }>) {
  return (
    <button class={isMain ? "button primary" : "button"} type="submit" name="do" value={verb}>
      {children}
    </button>
  );
}

export const Refusal = ({ reason }: { reason: string }) => (
  <p class="notice" id="refusal" role="alert">
    {reason}
  </p>
);

/** The address says what was done, and may be opened again later, so this says only what is still true. */
function confirmationOf({ comment, progress }: InboxRow, verb: AnswerVerb | undefined): string | false | undefined {
  const isResolved = comment.status === "resolved";
  const sent = progress?.held
    ? "What you saw was sent to the agent. Newer words are still waiting."
    : "Sent to the agent.";
  const confirmations = {
    reply: isResolved ? "Reply sent. The comment stays resolved until somebody presses “Not fixed”." : "Reply sent.",
    resolve: isResolved && "Resolved.",
    dismiss: isResolved && "Dismissed.",
    reopen: !isResolved && "Marked as not fixed.",
    send: comment.sent !== undefined && sent,
    fix: !isAdvice(comment) && "Sent to the agent.",
  };
  return verb && confirmations[verb];
}

function placeholderFor(comment: Comment): string {
  if (awaitsAnswer(comment)) return "Answer the question";
  return comment.status === "needs_reverify" ? "What is still wrong?" : "Write a reply";
}

function explanationOf({ comment, progress }: InboxRow, isMember: boolean): string | undefined {
  if (isOpenAdvice(comment)) return "A check found this. It holds nothing until somebody on the team asks for a fix.";
  if (!progress?.held) return undefined;
  return `A guest’s words here start no agent until ${isMember ? "you send" : "a member sends"} them on.`;
}

type FormProps = AnswerOutcome & {
  row: InboxRow;
  user: Author;
  action: string;
  /** Where to go once this comment is dealt with. */
  onward: { path: string; label: string };
};

/** It names the comment as this page shows it, so that no button acts on words that came later. */
export function AnswerForm({ row, user, action, onward, done, refused }: FormProps) {
  const { comment, progress } = row;
  const isMember = isTrusted(user);
  const keys = (isMember && progress?.held) || [];
  const offersFix = isMember && isOpenAdvice(comment);
  const confirmation = confirmationOf(row, done);
  const explanation = explanationOf(row, isMember);
  return (
    <div class="answer stack" id="answer" data-draft-key={`maple-reply ${user.id} ${comment.id}`}>
      {confirmation && (
        <p class="notice done" role="status">
          {confirmation} <a href={onward.path}>{onward.label}</a>
        </p>
      )}
      {refused && <Refusal reason={refused.reason} />}
      {explanation && <p class="muted small">{explanation}</p>}
      <AnswerBox
        action={action}
        words={refused?.words ?? ""}
        draft={refused?.draft ?? randomSeed()}
        seen={markOf(comment)}
        keys={keys}
        placeholder={placeholderFor(comment)}
        isRefused={refused !== undefined}
      >
        <div class="row">
          <Verb verb="reply" isMain={keys.length === 0 && !offersFix}>
            Reply
          </Verb>
          <span class="grow" />
          {keys.length > 0 && (
            <Verb verb="send" isMain={!offersFix}>
              Send to agent
            </Verb>
          )}
          {offersFix && (
            <Verb verb="fix" isMain>
              Fix this
            </Verb>
          )}
          {isOpenAdvice(comment) && <Verb verb="dismiss">Dismiss</Verb>}
          {comment.status === "resolved" && <Verb verb="reopen">Not fixed</Verb>}
          {comment.status !== "resolved" && !isAdvice(comment) && <Verb verb="resolve">Resolve</Verb>}
        </div>
      </AnswerBox>
    </div>
  );
}
