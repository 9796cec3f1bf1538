import { signal } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { sourceOf } from "../../review/describe.ts";
import { comments, isDone } from "../state/comments.ts";
import { isHere, pageOf } from "../state/page.ts";
import { me } from "../state/session.ts";
import { Button } from "../ui/button.tsx";

type Filter = (comment: Comment) => boolean;

const STATUSES = {
  All: () => true,
  Open: (comment) => !isDone(comment),
  Resolved: isDone,
} satisfies Record<string, Filter>;

const SCOPES = {
  "All pages": () => true,
  "This page": isHere,
  "Only mine": ({ author }) => author?.id === me.value?.user?.id,
} satisfies Record<string, Filter>;

type StatusName = keyof typeof STATUSES;
type ScopeName = keyof typeof SCOPES;

const status = signal<StatusName>("All");
const scope = signal<ScopeName>("All pages");
const query = signal("");

function matchesQuery({ number, body, author, anchor, context, replies = [], resolution }: Comment): boolean {
  const searched = [
    `#${number}`,
    body,
    author?.name,
    anchor?.component,
    anchor?.place?.name,
    sourceOf(anchor),
    anchor?.quote?.exact,
    pageOf(context),
    context?.app,
    resolution?.note,
    ...replies.map((reply) => reply.body),
  ];
  const text = searched.join("\n").toLowerCase();
  const words = query.value.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export function applyFilters(all: Comment[]): Comment[] {
  return all.filter(STATUSES[status.value]).filter(SCOPES[scope.value]).filter(matchesQuery);
}

export function clearFilters(): void {
  status.value = "All";
  scope.value = "All pages";
  query.value = "";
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
        onInput={(event) => {
          query.value = event.currentTarget.value;
        }}
      />
      <div class="row">
        {Object.entries(STATUSES).map(([name, fits]) => (
          <Button
            key={name}
            kind="quiet"
            aria-pressed={name === status.value}
            onClick={() => {
              status.value = name as StatusName;
            }}
          >
            {name} <span class="muted">{comments.value?.filter(fits).length}</span>
          </Button>
        ))}
        <select
          aria-label="Show"
          value={scope.value}
          onChange={(event) => {
            scope.value = event.currentTarget.value as ScopeName;
          }}
        >
          {Object.keys(SCOPES).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
    </div>
  );
}
