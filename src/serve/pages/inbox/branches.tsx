/** @jsxImportSource hono/jsx */
import type { BranchSummary } from "../../../stores/store.ts";
import { Ago } from "./ago.tsx";
import type { Listing } from "./listing.ts";
import { NoComments } from "./no-comments.tsx";
import { inboxPath } from "./query.ts";
import { counted, figure } from "./wording.ts";

/** It never says that nothing is open while something could not be read. */
export function whatIsOpen(listings: Listing[]): string {
  const branches = listings.flatMap((listing) => listing.branches);
  const waiting = branches.filter(({ open }) => open > 0);
  const open = waiting.reduce((sum, each) => sum + each.open, 0);
  const lostBranches = branches.filter(({ unreadable }) => unreadable).length;
  const lostProjects = listings.filter(({ trouble }) => trouble).length;
  const lost = [
    lostProjects > 0 && counted(lostProjects, "project"),
    lostBranches > 0 && counted(lostBranches, "branch", "branches"),
  ].filter(Boolean);
  const sentences = [
    open > 0 && `${counted(open, "open comment")} on ${counted(waiting.length, "branch", "branches")}.`,
    lost.length > 0 && `${lost.join(" and ")} could not be read.`,
  ];
  return sentences.filter(Boolean).join(" ") || "Nothing is open.";
}

function Standing({ open, unreadable }: BranchSummary) {
  if (unreadable) return <span class="pill waits">Cannot be read</span>;
  return open > 0 ? <span class="pill open">{figure(open)} open</span> : <span class="pill done">All resolved</span>;
}

export function Branches({ project, branches, trouble, held, isSearched }: Listing & { isSearched?: boolean }) {
  if (trouble) return <p class="notice">{trouble}</p>;
  if (branches.length === 0) {
    return isSearched ? <p class="card empty">No branch with comments has that in its name.</p> : <NoComments />;
  }
  return (
    <ul class="card branches">
      {branches.map((summary) => (
        <li>
          <a class="row" href={inboxPath({ project: project.id, branch: summary.branch })}>
            <span class="grow">
              <strong>
                <bdi>{summary.branch}</bdi>
              </strong>
              <span class="muted small">
                {summary.unreadable ? "Its comments may be open" : counted(summary.total, "comment")}
                {summary.changedAt && " · "}
                <Ago time={summary.changedAt} />
              </span>
            </span>
            {!!held?.get(summary.branch) && (
              <span class="pill waits">{held.get(summary.branch)} waiting to be sent</span>
            )}
            <Standing {...summary} />
          </a>
        </li>
      ))}
    </ul>
  );
}

export const SettingsLink = ({ project }: Pick<Listing, "project">) => (
  <a class="button" href={`/projects/${project.id}`} aria-label={`Settings of ${project.id}`}>
    Settings
  </a>
);
