/** @jsxImportSource hono/jsx */

import type { Attachment, Author, Comment, StatusChange } from "../../review/comment.ts";
import { sourceOf } from "../../review/describe.ts";
import { awaitsAnswer } from "../../review/filters.ts";
import { type ThreadEntry, threadOf } from "../../review/history.ts";
import { webPage } from "../../review/hosts.ts";
import { hasMovedSince } from "../../review/moved.ts";
import { shorten } from "../../review/shorten.ts";
import { describeCheck, suggestedBeside } from "../../review/suggestion/wording.ts";
import type { CommentProgress } from "../../review/wire.ts";
import { hasOrigin } from "../access/origins.ts";
import type { Project } from "../storage/registry.ts";
import { signInPath } from "./sign-in-views.tsx";

const STATUS_NAMES = { open: "Open", resolved: "Resolved", needs_reverify: "Not fixed", orphaned: "Element gone" };
const WORK_NAMES: Record<string, string> = { working: "Agent is working", checking: "Agent is checking the fix" };
const MARKS = { open: "Reopened.", needs_reverify: "Marked as not fixed.", orphaned: "Marked its element as gone." };
const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;
const relative = new Intl.RelativeTimeFormat("en");

export function Ago({ time }: { time: string | undefined }) {
  const seconds = (Date.now() - Date.parse(time ?? "")) / 1000;
  if (Number.isNaN(seconds)) return null;
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return (
    <time class="muted small" datetime={time} title={time}>
      {unit && size ? relative.format(-Math.floor(seconds / size), unit) : "just now"}
    </time>
  );
}

function Byline({ author, time }: { author: Author | undefined; time: string | undefined }) {
  return (
    <span class="row grow">
      <strong>
        <bdi>{author?.name ?? "A reviewer"}</bdi>
      </strong>
      {author?.agent ? (
        <span class="pill">Agent</span>
      ) : (
        author?.provenance === "guest" && <span class="pill">Guest</span>
      )}
      <Ago time={time} />
    </span>
  );
}

function Picture({
  project,
  attachment,
  caption,
}: {
  project: Project;
  attachment: Attachment;
  caption?: string | undefined;
}) {
  const key = encodeURIComponent(attachment.key.replace(/\p{Cs}/gu, ""));
  if (attachment.connector === "github") {
    return <a href={`https://github.com/user-attachments/assets/${key}`}>A picture on GitHub</a>;
  }
  const address = `/inbox/${project.id}/media/${key}`;
  return (
    <figure>
      <a href={address}>
        <img
          src={address}
          alt={caption === "After" ? "The page after the fix" : "What the reviewer saw"}
          loading="lazy"
        />
      </a>
      {caption && <figcaption class="muted small">{caption}</figcaption>}
    </figure>
  );
}

function describeChange({ status, sha, note, uncommitted }: StatusChange, stands: boolean): string {
  if (status !== "resolved") return MARKS[status];
  // With uncommitted edits, `sha` is the commit before the fix.
  const commit = sha && !uncommitted ? ` in ${sha.slice(0, 7)}` : "";
  return `${stands ? "Resolved" : "Had resolved this"}${commit}${note ? `: ${note}` : "."}`;
}

/** Only the picture of the resolve that stands is compared with the comment's own, if both show the same place. */
function isBesideScreenshot(comment: Comment, at: string | undefined): boolean {
  return comment.status === "resolved" && comment.resolution?.at === at && !hasMovedSince(comment, at);
}

function Entry({ project, comment, entry }: { project: Project; comment: Comment; entry: ThreadEntry }) {
  const stands = comment.status === "resolved" && comment.resolution?.at === entry.at;
  const isReply = "reply" in entry;
  const pictures = isReply || isBesideScreenshot(comment, entry.at) ? [] : (entry.change.attachments ?? []);
  const caption = hasMovedSince(comment, entry.at) ? "The fix, where the pin was before" : "After";
  return (
    <li>
      <Byline author={isReply ? entry.reply.author : entry.change.by} time={entry.at} />
      <p class="words" dir="auto">
        {isReply ? entry.reply.body : describeChange(entry.change, stands)}
      </p>
      {!isReply && entry.change.check && <p class="words muted">{describeCheck(comment, entry.change.check)}</p>}
      {pictures.map((attachment) => (
        <Picture project={project} attachment={attachment} caption={caption} />
      ))}
    </li>
  );
}

function Thread({ project, comment }: { project: Project; comment: Comment }) {
  const entries = threadOf(comment);
  if (entries.length === 0) return null;
  return (
    <ul class="thread stack">
      {entries.map((entry) => (
        <Entry project={project} comment={comment} entry={entry} />
      ))}
    </ul>
  );
}

/** The address is a browser's word, so only one of the project's own previews is linked. It opens signed in. */
function PageLink({ project, comment }: { project: Project; comment: Comment }) {
  const page = webPage(comment.context?.url);
  if (!page) return null;
  const shown = <span class="muted small">{shorten(page.host + page.pathname, 80)}</span>;
  if (!hasOrigin(project, page.origin)) return shown;
  page.searchParams.set("maple-comment", comment.id);
  return (
    <p class="row">
      <a class="button" href={signInPath(page, project.id)}>
        Open on the page
      </a>
      {shown}
    </p>
  );
}

/** What a branch's page knows beside its comments. */
export interface BranchSetting {
  project: Project;
  branch: string;
  /** By the comment's id. */
  progress: Record<string, CommentProgress>;
  isMember: boolean;
}

/** The form names the words on this page, so that whatever a guest writes later stays held. */
function Held({ project, branch, progress, isMember, comment }: BranchSetting & { comment: Comment }) {
  const keys = progress[comment.id]?.held;
  if (!keys) return null;
  if (!isMember) return <p class="muted small">A guest's words here start no agent until a member sends them on.</p>;
  return (
    <form class="row" method="post" action={`/inbox/${project.id}/send?${new URLSearchParams({ branch })}`}>
      <input type="hidden" name="comment" value={comment.id} />
      {keys.map((key) => (
        <input type="hidden" name="key" value={key} />
      ))}
      <button class="button primary" type="submit">
        Send to agent
      </button>
      <span class="muted small">A guest's words here start no agent until you do.</span>
    </form>
  );
}

export function CommentView({ comment, ...setting }: BranchSetting & { comment: Comment }) {
  const { project } = setting;
  const { stage = "", agent } = setting.progress[comment.id] ?? {};
  const { anchor, attachments = [], status, context } = comment;
  const after = isBesideScreenshot(comment, comment.resolution?.at) ? (comment.resolution?.attachments ?? []) : [];
  const suggested = suggestedBeside(comment);
  const before = after.length > 0 ? "Before" : undefined;
  const place = sourceOf(anchor) ?? anchor?.component;
  const screen = context?.viewportWidth && `${context.viewportWidth}×${context.viewportHeight}`;
  return (
    <article class="card comment" id={comment.id}>
      <div class="stack">
        <div class="row">
          <span class="muted">Comment {comment.number}</span>
          <Byline author={comment.author} time={comment.createdAt} />
          {WORK_NAMES[stage] && (
            <span class="pill" title={agent}>
              {WORK_NAMES[stage]}
            </span>
          )}
          <span class={`pill ${status === "resolved" && !awaitsAnswer(comment) ? "done" : "open"}`}>
            {awaitsAnswer(comment) ? "Needs an answer" : STATUS_NAMES[status]}
          </span>
        </div>
        {anchor?.quote?.exact && <blockquote dir="auto">{shorten(anchor.quote.exact, 160)}</blockquote>}
        <p class="words" dir="auto">
          {comment.body}
        </p>
        {suggested && <p class="words muted">{suggested}</p>}
        {(place || screen) && (
          <p class="row muted small">
            {place && <code>{place}</code>}
            {screen && <span>{[screen, context.colorScheme].filter(Boolean).join(" · ")}</span>}
          </p>
        )}
        <Thread project={project} comment={comment} />
        <Held {...setting} comment={comment} />
        <PageLink project={project} comment={comment} />
      </div>
      {attachments.length + after.length > 0 && (
        <div class="stack">
          {attachments.map((attachment) => (
            <Picture
              project={project}
              attachment={attachment}
              caption={attachment.suggested ? "As suggested" : before}
            />
          ))}
          {after.map((attachment) => (
            <Picture project={project} attachment={attachment} caption="After" />
          ))}
        </div>
      )}
    </article>
  );
}
