/** @jsxImportSource hono/jsx */
import type { ReviewPart } from "../../reviews/parts.ts";
import type { InboxBranch, InboxRow } from "./branch-review.ts";
import { CommentRow } from "./comment-row.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { FILTERS } from "./filters.ts";
import { NoComments } from "./no-comments.tsx";
import { Pager, paged } from "./pager.tsx";
import { type InboxQuery, inboxPath } from "./query.ts";
import { InboxScript } from "./script.tsx";
import { COMMENTS_IN_PAGE, countOf, type InboxSelection, isNarrowed, select, within } from "./selection.ts";
import { Trail } from "./trail.tsx";
import { counted, figure, titleOfPart } from "./wording.ts";

function howManyOpen(rows: InboxRow[]): string {
  return `${figure(countOf(within(rows, "open")))} of ${counted(countOf(rows), "comment")} open.`;
}

function PartHeading({ part, review: { parts, rows } }: { part: ReviewPart; review: InboxBranch }) {
  if (!part.pull && parts.length === 1) return null;
  const title = titleOfPart(part);
  return (
    <div class="row part">
      <h2>{part.pull?.url ? <a href={part.pull.url}>{title}</a> : title}</h2>
      {parts.length > 1 && <span class="muted small">{howManyOpen(rows.filter((row) => row.part === part))}</span>}
    </div>
  );
}

function NoneShown({ query, selection: { show, sought } }: { query: InboxQuery; selection: InboxSelection }) {
  const { project, branch } = query;
  if (sought.length === 0) {
    return (
      <p class="card empty">
        No comment matches. <a href={inboxPath({ project, branch })}>Clear the search</a>
      </p>
    );
  }
  return (
    <p class="card empty">
      {isNarrowed(query) ? `Nothing under “${FILTERS[show].label}” matches.` : FILTERS[show].none}{" "}
      <a href={inboxPath({ ...query, show: "all", page: undefined })}>Show {counted(countOf(sought), "other")}</a>
    </p>
  );
}

function CommentList({ review, query }: { review: InboxBranch; query: InboxQuery }) {
  const selection = select(review.rows, query);
  const { items, page, pages } = paged(selection.shown, COMMENTS_IN_PAGE, query.page);
  const isFirst = (row: InboxRow) => items.find(({ comment }) => comment === row.comment) === row;
  return (
    <div class="stack">
      <FilterBar rows={review.rows} query={query} selection={selection} />
      {items.length === 0 && <NoneShown query={query} selection={selection} />}
      {[...new Set(items.map(({ part }) => part))].map((part) => (
        <>
          <PartHeading part={part} review={review} />
          <ul class="card comments">
            {items
              .filter((row) => row.part === part)
              .map((row) => (
                <CommentRow row={row} query={query} isFirst={isFirst(row)} />
              ))}
          </ul>
        </>
      ))}
      <Pager query={query} page={page} pages={pages} />
    </div>
  );
}

interface BranchProps {
  review: InboxBranch;
  query: InboxQuery;
  offersEmail: boolean;
}

/** The list of a branch's comments. It also stands in for a comment that the address names, and that is not there. */
export function BranchView({ review, query, offersEmail }: BranchProps) {
  const { project, branch, rows, hints, unreadable } = review;
  return (
    <>
      <div class="heading">
        <div>
          <Trail project={project.id} />
          <h1>
            <bdi>{branch}</bdi>
          </h1>
          {rows.length > 0 && (
            <p class="muted">
              {howManyOpen(rows)}
              {unreadable && " More could not be read."}
            </p>
          )}
        </div>
        {offersEmail && (
          <a class="button" href={`/inbox/${project.id}/email?${new URLSearchParams({ branch })}`}>
            Email me
          </a>
        )}
      </div>
      {(unreadable || hints.length > 0) && <p class="notice">{unreadable ?? hints.join(" ")}</p>}
      {query.comment && !unreadable && (
        <p class="notice">That comment is not on this branch. It may have been deleted.</p>
      )}
      {rows.length === 0 && !unreadable && <NoComments />}
      {rows.length > 0 && <CommentList review={review} query={{ ...query, comment: undefined }} />}
      <InboxScript />
    </>
  );
}
