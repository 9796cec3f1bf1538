/** @jsxImportSource hono/jsx */
import { folded } from "../../../review/folded.ts";
import { Branches, SettingsLink, whatIsOpen } from "./branches.tsx";
import type { Listing } from "./listing.ts";
import { Pager, paged } from "./pager.tsx";
import { type InboxQuery, MAX_SEARCH_CHARS } from "./query.ts";
import { Trail } from "./trail.tsx";

const BRANCHES_IN_PAGE = 30;

export function ProjectView({ listing, query, isOwner }: { listing: Listing; query: InboxQuery; isOwner: boolean }) {
  const { project, branches } = listing;
  const sought = folded(query.search ?? "");
  const found = branches.filter(({ branch }) => folded(branch).includes(sought));
  const { items, page, pages } = paged(found, BRANCHES_IN_PAGE, query.page);
  return (
    <>
      <div class="heading">
        <div>
          <Trail />
          <h1>{project.id}</h1>
          <p class="muted">{whatIsOpen([listing])}</p>
        </div>
        {isOwner && <SettingsLink project={project} />}
      </div>
      <div class="stack">
        {branches.length > 0 && (
          <form class="finder">
            <input
              type="search"
              name="search"
              value={query.search}
              maxlength={MAX_SEARCH_CHARS}
              aria-label="Find a branch"
              placeholder="Find a branch"
            />
            <button class="button" type="submit">
              Search
            </button>
          </form>
        )}
        <Branches {...listing} branches={items} isSearched={Boolean(sought)} />
        <Pager query={query} page={page} pages={pages} />
      </div>
    </>
  );
}
