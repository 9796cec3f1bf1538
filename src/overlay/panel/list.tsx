import { useState } from "preact/hooks";
import type { Comment } from "../../review/comment.ts";
import { type CommentDraft, drafts, held } from "../state/drafts.ts";
import { placeNameOf } from "../state/other-page.ts";
import { isHere, page } from "../state/page.ts";
import { isForOtherBranch } from "../state/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "./empty.tsx";
import { DraftEntry, Entry } from "./entry.tsx";
import { clearFilters, filtered } from "./filters.tsx";

const PAGE_SIZE = 100;

/** The comments under their pages' names, this page first. */
function byPage(list: Comment[]): [string, Comment[]][] {
  const groups = new Map<string, Comment[]>([[page.value, []]]);
  for (const comment of list) {
    const name = isHere(comment) ? page.value : placeNameOf(comment);
    const group = groups.get(name) ?? [];
    group.push(comment);
    groups.set(name, group);
  }
  return [...groups];
}

function DraftGroup({ title, list }: { title: string; list: CommentDraft[] }) {
  if (!list.length) return null;
  return (
    <>
      <h3 class="truncated">{title}</h3>
      <ul class="rows">
        {list.map((draft) => (
          <DraftEntry key={draft.id} draft={draft} />
        ))}
      </ul>
    </>
  );
}

/** Other branches' drafts are listed too, since a branch that was renamed or deleted is never served again. */
export function Drafts() {
  const others = drafts.value.filter((draft) => !draft.open && isForOtherBranch(draft));
  return (
    <>
      <DraftGroup title="Not sent yet" list={held.value} />
      {[...new Set(others.map(({ branch }) => branch))].map((branch) => (
        <DraftGroup
          key={branch}
          title={`Not sent yet, begun on ${branch}`}
          list={others.filter((draft) => draft.branch === branch)}
        />
      ))}
    </>
  );
}

export function List() {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const matching = filtered();
  const shown = byPage(matching)
    .flatMap(([, list]) => list)
    .slice(0, limit);
  if (!shown.length) {
    return (
      <Empty title="Nothing matches" text="Try other words, or another filter.">
        <Button onClick={clearFilters}>Show everything</Button>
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
