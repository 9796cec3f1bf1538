/** @jsxImportSource hono/jsx */
import { type InboxQuery, inboxPath } from "./query.ts";

export interface Paged<Item> {
  items: Item[];
  page: number;
  pages: number;
}

/** A page past the end is the last one, since a list shrinks as its comments are resolved. */
export function paged<Item>(all: Item[], size: number, wanted = 1): Paged<Item> {
  const pages = Math.max(Math.ceil(all.length / size), 1);
  const page = Math.min(wanted, pages);
  return { items: all.slice((page - 1) * size, page * size), page, pages };
}

export function Pager({ query, page, pages }: { query: InboxQuery; page: number; pages: number }) {
  if (pages === 1) return null;
  const to = (number: number) => inboxPath({ ...query, page: number });
  const offered = [...new Set([1, page - 1, page, page + 1, pages])].filter((each) => each >= 1 && each <= pages);
  return (
    <nav class="pager" aria-label="Pages">
      {page > 1 && (
        <a class="button" rel="prev" href={to(page - 1)}>
          Previous
        </a>
      )}
      <span class="numbers">
        {offered.map((number, index) => (
          <>
            {number - (offered[index - 1] ?? 0) > 1 && <span class="muted">…</span>}
            <a href={to(number)} aria-label={`Page ${number}`} aria-current={number === page ? "page" : undefined}>
              {number}
            </a>
          </>
        ))}
      </span>
      {page < pages && (
        <a class="button" rel="next" href={to(page + 1)}>
          Next
        </a>
      )}
    </nav>
  );
}
