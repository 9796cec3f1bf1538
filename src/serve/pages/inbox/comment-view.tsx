/** @jsxImportSource hono/jsx */
import type { Comment } from "../../../review/comment.ts";
import { webPage } from "../../../review/hosts.ts";
import { shorten } from "../../../review/shorten.ts";
import { hasOrigin } from "../../access/origins.ts";
import type { Project } from "../../storage/registry.ts";
import { signInPath } from "../sign-in-views.tsx";
import { AnswerForm, type AnswerOutcome } from "./answer-form.tsx";
import type { InboxBranch, InboxRow } from "./branch-review.ts";
import { Pills } from "./labels.tsx";
import { Pictures } from "./pictures.tsx";
import { type InboxQuery, inboxPath } from "./query.ts";
import { InboxScript } from "./script.tsx";
import { select, surroundingsOf } from "./selection.ts";
import { Opening, Thread } from "./thread.tsx";
import { Trail } from "./trail.tsx";
import { placeOf } from "./whereabouts.ts";
import { titleOfPart } from "./wording.ts";

/** The address is a browser's word, so only one of the project's own previews is linked. It opens signed in. */
function PageLink({ project, comment }: { project: Project; comment: Comment }) {
  const page = webPage(comment.context?.url);
  if (!page || !hasOrigin(project, page.origin)) return null;
  page.searchParams.set("maple-comment", comment.id);
  return (
    <a class="button" href={signInPath(page, project.id, comment.branch)}>
      Open on the page
    </a>
  );
}

function Facts({ row: { comment, part } }: { row: InboxRow }) {
  const { url, viewportWidth, viewportHeight, shown, colorScheme } = comment.context ?? {};
  const page = webPage(url);
  const place = placeOf(comment);
  const size = viewportWidth && viewportHeight && `${viewportWidth}×${viewportHeight}`;
  const facts = {
    Page: page && shorten(page.host + page.pathname + page.search + page.hash, 160),
    Code: place && <code>{shorten(place, 300)}</code>,
    Screen: size && shorten([size, shown?.theme ?? colorScheme].filter(Boolean).join(" · "), 40),
    Review: part.pull && (part.pull.url ? <a href={part.pull.url}>{titleOfPart(part)}</a> : titleOfPart(part)),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  if (known.length === 0) return null;
  return (
    <dl class="facts small">
      {known.map(([name, value]) => (
        <>
          <dt class="muted">{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}

function Step({
  query,
  to,
  rel,
  children,
}: {
  query: InboxQuery;
  to: InboxRow | undefined;
  rel: string;
  children: string;
}) {
  if (!to)
    return (
      <button class="button" type="button" disabled>
        {children}
      </button>
    );
  return (
    <a class="button" rel={rel} href={inboxPath({ ...query, comment: to.comment.id })}>
      {children}
    </a>
  );
}

type CommentProps = AnswerOutcome & { review: InboxBranch; row: InboxRow; query: InboxQuery };

/** One comment in full, and the way back to the list that it was reached from. */
export function CommentView({ review, row, query: asked, ...outcome }: CommentProps) {
  const { project, branch, user, rows, unreadable } = review;
  const { comment } = row;
  const query = { ...asked, page: undefined, comment: undefined };
  const { previous, next, nearest, page } = surroundingsOf(rows, select(rows, query).shown, row);
  const list = inboxPath({ ...query, page }) + (nearest ? `#${encodeURIComponent(nearest.comment.id)}` : "");
  // Not the page's own address: when a form to that gets no answer, Chrome's error page takes the page's place in history.
  const action = `${inboxPath({ ...query, comment: comment.id })}&answering=1`;
  const onward = next
    ? { path: inboxPath({ ...query, comment: next.comment.id }), label: "Next comment" }
    : { path: list, label: "See the list" };
  return (
    <>
      <div class="heading">
        <div>
          <Trail project={project.id} branch={{ name: branch, path: list }} />
          <div class="row">
            <h1>Comment {comment.number}</h1>
            <Pills row={row} />
          </div>
        </div>
        <nav class="row" aria-label="Comments">
          <a class="button" href={list}>
            Back to list
          </a>
          <Step query={query} to={previous} rel="prev">
            Previous
          </Step>
          <Step query={query} to={next} rel="next">
            Next
          </Step>
        </nav>
      </div>
      {unreadable && <p class="notice">{unreadable}</p>}
      <article class="comment">
        <div class="opening card stack">
          <Opening row={row} />
          <Facts row={row} />
          <PageLink project={project} comment={comment} />
        </div>
        <Pictures project={project.id} comment={comment} />
        <div class="conversation card">
          <Thread project={project.id} row={row} reader={user.id} />
          <AnswerForm {...outcome} row={row} user={user} onward={onward} action={action} />
        </div>
      </article>
      <InboxScript />
    </>
  );
}
