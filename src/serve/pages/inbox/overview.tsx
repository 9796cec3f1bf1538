/** @jsxImportSource hono/jsx */
import { PREVIEWS_PATH } from "../previews.tsx";
import { Branches, SettingsLink, whatIsOpen } from "./branches.tsx";
import type { Listing } from "./listing.ts";
import { inboxPath } from "./query.ts";
import { counted, figure } from "./wording.ts";

export const BRANCHES_IN_OVERVIEW = 8;

function FirstProject() {
  return (
    <div class="card empty stack first-project">
      <h2>This server has no project yet</h2>
      <p>Add one for each app that your team reviews. Its comments then appear here.</p>
      <a class="button large primary" href="/projects">
        Add a project
      </a>
    </div>
  );
}

function ProjectSection({ listing, isOwner }: { listing: Listing; isOwner: boolean }) {
  const { project, branches } = listing;
  const path = inboxPath({ project: project.id });
  const sum = (field: "open" | "total") => branches.reduce((count, each) => count + each[field], 0);
  const numbers = sum("total") > 0 && `${figure(sum("open"))} of ${counted(sum("total"), "comment")} open`;
  return (
    <section class="stack">
      <div class="row">
        <div class="grow">
          <h2>
            <a class="plain" href={path}>
              {project.id}
            </a>
          </h2>
          <p class="muted small">{[project.repository, numbers].filter(Boolean).join(" · ")}</p>
        </div>
        {branches.length > BRANCHES_IN_OVERVIEW && (
          <a class="button" href={path}>
            All {counted(branches.length, "branch", "branches")}
          </a>
        )}
        {isOwner && <SettingsLink project={project} />}
      </div>
      <Branches {...listing} branches={branches.slice(0, BRANCHES_IN_OVERVIEW)} />
    </section>
  );
}

/** Only an owner is signed in without a project. */
export function Overview({ listings, isOwner }: { listings: Listing[]; isOwner: boolean }) {
  return (
    <>
      <div>
        <h1>Inbox</h1>
        {listings.length > 0 && (
          <p class="muted">
            {whatIsOpen(listings)} <a href={PREVIEWS_PATH}>Open a preview</a>
          </p>
        )}
      </div>
      {listings.length === 0 && <FirstProject />}
      {listings.map((listing) => (
        <ProjectSection listing={listing} isOwner={isOwner} />
      ))}
    </>
  );
}
