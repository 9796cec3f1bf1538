import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Comment } from "../../review/comment.ts";
import { sourceOf } from "../../review/describe.ts";
import { comments, numbers } from "../state/comments.ts";
import { held } from "../state/drafts.ts";
import { isHere, page, pageOf } from "../state/page.ts";
import { me } from "../state/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "./empty.tsx";
import { DraftEntry, Entry } from "./entry.tsx";

const PAGE_SIZE = 100;

type Filter = (comment: Comment) => boolean;

const STATUSES = {
  All: () => true,
  Open: ({ status }) => status !== "resolved",
  Resolved: ({ status }) => status === "resolved",
} satisfies Record<string, Filter>;

const SCOPES = {
  "All pages": () => true,
  "This page": ({ context }) => isHere(context?.url),
  "Only mine": ({ author }) => author?.id === me.value?.user?.id,
} satisfies Record<string, Filter>;

const status = signal<keyof typeof STATUSES>("All");
const scope = signal<keyof typeof SCOPES>("All pages");
const query = signal("");

function mentions({ id, body, author, anchor, context, replies = [], resolution }: Comment): boolean {
  const parts = [
    `#${numbers.value.get(id)}`,
    body,
    author?.name,
    anchor?.component,
    anchor?.place?.name,
    sourceOf(anchor),
    anchor?.quote?.exact,
  ];
  const text = [...parts, pageOf(context?.url), resolution?.note, ...replies.map((reply) => reply.body)]
    .join("\n")
    .toLowerCase();
  return query.value
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** The comments under their pages' names, this page first. */
function byPage(list: Comment[]): [string, Comment[]][] {
  const groups = new Map<string, Comment[]>([[page.value, []]]);
  for (const comment of list) {
    const name = isHere(comment.context?.url) ? page.value : pageOf(comment.context?.url);
    groups.get(name)?.push(comment) ?? groups.set(name, [comment]);
  }
  return [...groups];
}

export function Filters() {
  return (
    <div class="filters">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search"
        dir="auto"
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <div class="row">
        {Object.entries(STATUSES).map(([name, fits]) => (
          <Button
            key={name}
            kind="quiet"
            aria-pressed={name === status.value}
            onClick={() => (status.value = name as "All")}
          >
            {name} <span class="muted">{comments.value?.filter(fits).length}</span>
          </Button>
        ))}
        <select
          aria-label="Show"
          value={scope.value}
          onChange={(event) => (scope.value = event.currentTarget.value as "All pages")}
        >
          {Object.keys(SCOPES).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
    </div>
  );
}

export function Drafts() {
  if (!held.value.length) return null;
  return (
    <>
      <h3>Not sent yet</h3>
      <ul class="rows">
        {held.value.map((draft) => (
          <DraftEntry key={draft.id} draft={draft} />
        ))}
      </ul>
    </>
  );
}

export function List({ all }: { all: Comment[] }) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const matching = all.filter(STATUSES[status.value]).filter(SCOPES[scope.value]).filter(mentions);
  const shown = byPage(matching)
    .flatMap(([, list]) => list)
    .slice(0, limit);
  if (!shown.length) {
    return (
      <Empty title="Nothing matches" text="Try other words, or another filter.">
        <Button onClick={() => ([status.value, scope.value, query.value] = ["All", "All pages", ""] as const)}>
          Show everything
        </Button>
      </Empty>
    );
  }
  return (
    <>
      {byPage(shown).map(
        ([name, list]) =>
          list.length > 0 && (
            <div key={name}>
              <h3 class="truncated">{name === page.value ? "This page" : name}</h3>
              <ul class="rows">
                {list.map((comment) => (
                  <Entry key={comment.id} comment={comment} />
                ))}
              </ul>
            </div>
          ),
      )}
      {matching.length > limit && (
        <Button kind="more" onClick={() => setLimit(limit + PAGE_SIZE)}>
          Show more of the other {matching.length - limit}
        </Button>
      )}
    </>
  );
}
