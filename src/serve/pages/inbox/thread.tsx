/** @jsxImportSource hono/jsx */
import type { Comment, StatusChange } from "../../../review/comment.ts";
import { printable } from "../../../review/describe.ts";
import { DISMISSED } from "../../../review/filters.ts";
import { changeKey, wordsKey } from "../../../review/held.ts";
import { type ThreadEntry, threadOf } from "../../../review/history.ts";
import { shorten } from "../../../review/shorten.ts";
import { describeCheck, suggestedBeside } from "../../../review/suggestion/wording.ts";
import type { InboxRow } from "./branch-review.ts";
import { Byline, HeldPill } from "./labels.tsx";
import { Shots } from "./pictures.tsx";
import { afterShots, isBesideScreenshot } from "./shots.ts";

const MARKS = { open: "Reopened.", needs_reverify: "Marked as not fixed.", orphaned: "Marked its element as gone." };

/** A member vouches for held words, so those must read here in the order in which an agent would read them. */
function Words({ text, isHeld }: { text: string; isHeld: boolean }) {
  return (
    <p class="words" dir="auto">
      {isHeld ? printable(text) : text}
    </p>
  );
}

export function Opening({ row: { comment, progress } }: { row: InboxRow }) {
  const quote = comment.anchor?.quote?.exact;
  const suggested = suggestedBeside(comment);
  const isHeld = progress?.held?.includes(wordsKey(comment)) ?? false;
  return (
    <>
      <Byline author={comment.author} time={comment.createdAt} />
      {quote && <blockquote dir="auto">{isHeld ? printable(quote) : shorten(quote, 160)}</blockquote>}
      <Words text={comment.body} isHeld={isHeld} />
      {suggested && (
        <div class="suggested">
          <span class="muted small">Suggested</span>
          <Words text={suggested} isHeld={isHeld} />
        </div>
      )}
    </>
  );
}

function describeChange(comment: Comment, { status, sha, note, uncommitted, at }: StatusChange): string {
  if (status !== "resolved") return MARKS[status];
  if (note === DISMISSED) return note;
  const stands = comment.status === "resolved" && comment.resolution?.at === at;
  // With uncommitted edits, `sha` is the commit before the fix.
  const commit = sha && !uncommitted ? ` in ${sha.slice(0, 7)}` : "";
  return `${stands ? "Resolved" : "Had resolved this"}${commit}${note ? `: ${note}` : "."}`;
}

interface ThreadProps {
  project: string;
  row: InboxRow;
  /** The id of whoever is reading. */
  reader: string;
}

function Entry({ project, row: { comment, progress }, reader, entry }: ThreadProps & { entry: ThreadEntry }) {
  const isReply = "reply" in entry;
  const author = isReply ? entry.reply.author : entry.change.by;
  const isHeld = progress?.held?.includes(isReply ? entry.reply.id : changeKey(entry.change)) ?? false;
  const shots = isReply || isBesideScreenshot(comment, entry.at) ? [] : afterShots(comment, entry.change);
  const isOwnReply = isReply && author?.id === reader && !author.agent;
  return (
    <li class="stack" data-own-reply={isOwnReply || undefined}>
      <div class="row">
        <Byline author={author} time={entry.at} />
        {isHeld && <HeldPill />}
      </div>
      <Words text={isReply ? entry.reply.body : describeChange(comment, entry.change)} isHeld={isHeld} />
      {!isReply && entry.change.check && <p class="words muted">{describeCheck(comment, entry.change.check)}</p>}
      {shots.map((shot) => (
        <Shots project={project} shots={[shot]} />
      ))}
    </li>
  );
}

export function Thread(props: ThreadProps) {
  const entries = threadOf(props.row.comment);
  if (entries.length === 0) return null;
  return (
    <ol class="thread" aria-label="Thread">
      {entries.map((entry) => (
        <Entry {...props} entry={entry} />
      ))}
    </ol>
  );
}
