/** @jsxImportSource hono/jsx */
import type { Attachment, Author, Comment } from "../../review/comment.ts";
import { sourceOf } from "../../review/describe.ts";
import { awaitsAnswer } from "../../review/filters.ts";
import { webPage } from "../../review/hosts.ts";
import { shorten } from "../../review/shorten.ts";
import { hasOrigin } from "../access/origins.ts";
import type { Project } from "../storage/registry.ts";
import { signInPath } from "./sign-in-views.tsx";

const STATUS_NAMES = { open: "Open", resolved: "Resolved", needs_reverify: "Not fixed", orphaned: "Element gone" };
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

function Thread({ comment: { replies = [], resolution, status } }: { comment: Comment }) {
  const entries = replies.map(({ author, createdAt, body }) => ({ author, time: createdAt, body }));
  const resolved = resolution && {
    author: resolution.by,
    time: resolution.at,
    body: `${status === "resolved" ? "Resolved" : "Had resolved this"}${resolution.sha && ` in ${resolution.sha.slice(0, 7)}`}${resolution.note ? `: ${resolution.note}` : "."}`,
  };
  const all = [...entries, ...(resolved ? [resolved] : [])].sort((a, b) => a.time.localeCompare(b.time));
  if (all.length === 0) return null;
  return (
    <ul class="thread stack">
      {all.map(({ author, time, body }) => (
        <li>
          <Byline author={author} time={time} />
          <p class="words" dir="auto">
            {body}
          </p>
        </li>
      ))}
    </ul>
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

export function CommentView({ project, comment }: { project: Project; comment: Comment }) {
  const { anchor, attachments = [], status, context } = comment;
  const after = status === "resolved" ? (comment.resolution?.attachments ?? []) : [];
  const place = sourceOf(anchor) ?? anchor?.component;
  const screen = context?.viewportWidth && `${context.viewportWidth}×${context.viewportHeight}`;
  return (
    <article class="card comment" id={comment.id}>
      <div class="stack">
        <div class="row">
          <Byline author={comment.author} time={comment.createdAt} />
          <span class={`pill ${status === "resolved" ? "done" : "open"}`}>
            {status !== "resolved" && awaitsAnswer(comment) ? "Needs an answer" : STATUS_NAMES[status]}
          </span>
        </div>
        {anchor?.quote?.exact && <blockquote dir="auto">{shorten(anchor.quote.exact, 160)}</blockquote>}
        <p class="words" dir="auto">
          {comment.body}
        </p>
        {(place || screen) && (
          <p class="row muted small">
            {place && <code>{place}</code>}
            {screen && <span>{[screen, context.colorScheme].filter(Boolean).join(" · ")}</span>}
          </p>
        )}
        <Thread comment={comment} />
        <PageLink project={project} comment={comment} />
      </div>
      {attachments.length + after.length > 0 && (
        <div class="stack">
          {attachments.map((attachment) => (
            <Picture project={project} attachment={attachment} caption={after.length > 0 ? "Before" : undefined} />
          ))}
          {after.map((attachment) => (
            <Picture project={project} attachment={attachment} caption="After" />
          ))}
        </div>
      )}
    </article>
  );
}
