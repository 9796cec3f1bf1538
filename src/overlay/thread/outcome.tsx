import { subjectOf } from "../../review/close-up.ts";
import type { Comment, StatusChange } from "../../review/comment.ts";
import { sameCommit } from "../../review/commit.ts";
import { hasMovedSince } from "../../review/moved.ts";
import { suggestsChange } from "../../review/suggestion/changes.ts";
import { servedCommit } from "../state/served-commit.ts";
import { deployment } from "../state/session.ts";
import { classNames } from "../ui/class-names.ts";
import { Icon } from "../ui/icon.tsx";
import { BeforeAndAfter } from "./attachments.tsx";
import { LiveVerdict, Verdict } from "./suggested.ts";
import { Words } from "./words.tsx";

const COMMIT_HASH = /^[\da-f]{7,64}$/;
const MARKS = { open: "Reopened", needs_reverify: "Marked as not fixed", orphaned: "Marked its element as gone" };

function Commit({ sha }: { sha: string }) {
  const pullRequest = deployment.value?.pullRequestUrl;
  const isHash = COMMIT_HASH.test(sha);
  const name = <code>{isHash ? sha.slice(0, 7) : sha}</code>;
  if (!isHash || !pullRequest?.startsWith("http")) return name;
  return (
    <a href={`${pullRequest}/commits/${sha}`} target="_blank" rel="noopener noreferrer">
      {name}
    </a>
  );
}

interface Props {
  comment: Comment;
  change: StatusChange;
}

function Attempt({ comment, change: { at, sha, note, attachments, uncommitted, check } }: Props) {
  const after = attachments?.[0];
  const hasMoved = hasMovedSince(comment, at);
  const place: Partial<Comment> = hasMoved ? {} : comment;
  const before = place.attachments?.find(({ source }) => source === "capture");
  const stands = comment.status === "resolved" && comment.resolution?.at === at;
  // With uncommitted edits, `sha` is the commit before the fix. Which later one has the fix, nobody knows.
  const commit = !uncommitted && sha;
  const awaitsCommit =
    stands && uncommitted && !(comment.resolution?.committedSince ?? !sameCommit(sha, servedCommit()));
  return (
    <>
      <p class={classNames("outcome", !stands && "past")}>
        <Icon name="check" />
        {stands ? "Resolved" : "Was resolved"}
        {awaitsCommit && ", not committed yet"}
        {commit && " in "}
        {commit && <Commit sha={commit} />}
      </p>
      {note && <Words text={note} />}
      {check && <Verdict comment={comment} check={check} />}
      {!check && stands && suggestsChange(comment) && <LiveVerdict comment={comment} />}
      {after && hasMoved && <p class="muted">The fix, where the pin was before</p>}
      {after && <BeforeAndAfter before={before} after={after} subject={subjectOf(place)} />}
    </>
  );
}

/** An attempt at a fix, or another change of a comment's status. */
export function Outcome({ comment, change }: Props) {
  if (change.status === "resolved") return <Attempt comment={comment} change={change} />;
  return <p class="outcome past">{MARKS[change.status]}</p>;
}
