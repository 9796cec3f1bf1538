import { computed, signal } from "@preact/signals";
import { forget, recall, remember } from "../../mock/tab-storage.ts";
import type { Comment } from "../../review/comment.ts";
import { comments, isDone } from "../state/comments.ts";
import { isHere } from "../state/page.ts";
import { me, reviewedProject } from "../state/session.ts";
import { Button } from "../ui/button.tsx";
import { search } from "./search.ts";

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

/** A choice that the tab keeps, since going to a comment may load another page. */
function kept<Choice extends string>(name: string, first: Choice, choices?: Record<Choice, Filter>) {
  const key = ["maple-panel", name, reviewedProject()].filter(Boolean).join("-");
  const stored = recall(key);
  const choice = signal(stored !== null && (!choices || stored in choices) ? (stored as Choice) : first);
  choice.subscribe((value) => (value === first ? forget(key) : remember(key, value)));
  return choice;
}

const status = kept<StatusName>("status", "All", STATUSES);
const scope = kept<ScopeName>("scope", "All pages", SCOPES);
const query = kept<string>("query", "");

/** What the search and the scope leave, of any status. */
const sought = computed(() => search(comments.value ?? [], query.value).filter(SCOPES[scope.value]));

export const filtered = () => sought.value.filter(STATUSES[status.value]);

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
            {name} <span class="muted">{sought.value.filter(fits).length}</span>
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
