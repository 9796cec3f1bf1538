/** @jsxImportSource hono/jsx */
import { oneLine } from "../../../review/describe.ts";
import type { InboxRow } from "./branch-review.ts";
import { Byline, Pills } from "./labels.tsx";
import { Thumbnail } from "./pictures.tsx";
import { type InboxQuery, inboxPath } from "./query.ts";
import { pageNameOf, placeOf } from "./whereabouts.ts";
import { counted } from "./wording.ts";

/** `isFirst` is false for the second row of a comment that is in two reviews, since an id names one element. */
export function CommentRow({ row, query, isFirst }: { row: InboxRow; query: InboxQuery; isFirst: boolean }) {
  const { comment } = row;
  const page = pageNameOf(comment);
  // The file and the line tell places apart, and a row has no room for the folders.
  const file = placeOf(comment)
    ?.split("/")
    .at(-1)
    ?.replace(/(:\d+):\d+$/, "$1");
  const replies = comment.replies?.length ?? 0;
  return (
    <li>
      <a id={isFirst ? comment.id : undefined} href={inboxPath({ ...query, page: undefined, comment: comment.id })}>
        <span class="summary">
          <span class="number">#{comment.number} </span>
          <span class="excerpt" dir="auto">
            {oneLine(comment.body, 240)}
          </span>
        </span>
        <Pills row={row} />
        <span class="about muted small">
          <Byline author={comment.author} time={comment.createdAt} />
          {page && <bdi class="clipped">{oneLine(page, 60)}</bdi>}
          {file && <code class="clipped">{oneLine(file, 60)}</code>}
          {replies > 0 && <span>{counted(replies, "reply", "replies")}</span>}
        </span>
        <Thumbnail project={query.project} comment={comment} />
      </a>
    </li>
  );
}
