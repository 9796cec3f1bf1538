/** @jsxImportSource hono/jsx */
import type { Comment } from "../../../review/comment.ts";
import { oneLine } from "../../../review/describe.ts";
import type { InboxRow } from "./branch-review.ts";
import { FILTERS, type FilterName } from "./filters.ts";
import { nameOf, roleOf } from "./labels.tsx";
import { type InboxQuery, inboxPath, MAX_SEARCH_CHARS } from "./query.ts";
import { countOf, type InboxSelection, within } from "./selection.ts";
import { pageNameOf } from "./whereabouts.ts";
import { figure } from "./wording.ts";

/** The search finds the others. */
const MAX_OPTIONS = 100;
const ALWAYS_OFFERED: FilterName[] = ["open", "resolved", "all"];

interface ChoiceProps {
  name: string;
  label: string;
  any: string;
  chosen: string | undefined;
  comments: Comment[];
  valueFor(comment: Comment): string | undefined;
  textFor?(comment: Comment): string;
}

/** The values that the comments have, the commonest first. */
function Choice({ name, label, any, chosen, comments, valueFor, textFor }: ChoiceProps) {
  const groups = new Map<string, { text: string; count: number }>(chosen ? [[chosen, { text: chosen, count: 0 }]] : []);
  for (const comment of comments) {
    const value = valueFor(comment);
    if (value) groups.set(value, { text: textFor?.(comment) ?? value, count: (groups.get(value)?.count ?? 0) + 1 });
  }
  const options = [...groups]
    .sort(([, a], [, b]) => b.count - a.count)
    .filter(([value], index) => index < MAX_OPTIONS || value === chosen);
  return (
    <select name={name} aria-label={label}>
      <option value="">{any}</option>
      {options.map(([value, { text, count }]) => (
        <option value={value} selected={value === chosen}>
          {oneLine(text, 60)} · {figure(count)}
        </option>
      ))}
    </select>
  );
}

function authorText({ author }: Comment): string {
  const role = roleOf(author);
  return oneLine(nameOf(author), 40) + (role ? ` (${role})` : "");
}

export function FilterBar({
  rows,
  query,
  selection,
}: {
  rows: InboxRow[];
  query: InboxQuery;
  selection: InboxSelection;
}) {
  const comments = [...new Set(rows.map(({ comment }) => comment))];
  const offered = (Object.keys(FILTERS) as FilterName[]).filter(
    (name) => ALWAYS_OFFERED.includes(name) || name === selection.show || within(rows, name).length > 0,
  );
  return (
    <>
      <form class="finder" action={inboxPath({ project: query.project })}>
        <input type="hidden" name="branch" value={query.branch} />
        {query.show && <input type="hidden" name="show" value={query.show} />}
        <input
          type="search"
          name="search"
          value={query.search}
          maxlength={MAX_SEARCH_CHARS}
          dir="auto"
          aria-label="Search the comments"
          placeholder="Search words, people, files or #12"
        />
        <Choice
          name="author"
          label="Author"
          any="Anybody"
          chosen={query.author}
          comments={comments}
          valueFor={({ author }) => author?.id}
          textFor={authorText}
        />
        <Choice name="on" label="Page" any="Any page" chosen={query.on} comments={comments} valueFor={pageNameOf} />
        <button class="button" type="submit">
          Search
        </button>
      </form>
      <nav class="tabs" aria-label="Filter">
        {offered.map((show) => (
          <a
            href={inboxPath({ ...query, show, page: undefined })}
            aria-current={show === selection.show ? "true" : undefined}
          >
            {FILTERS[show].label} <span class="count">{figure(countOf(within(selection.sought, show)))}</span>
          </a>
        ))}
      </nav>
    </>
  );
}
