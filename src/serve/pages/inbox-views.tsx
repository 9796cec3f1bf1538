/** @jsxImportSource hono/jsx */
import { holdsGate } from "../../review/filters.ts";
import type { BranchSummary } from "../../stores/store.ts";
import type { ReviewPart } from "../reviews/parts.ts";
import type { BranchReviews } from "../reviews/reviews.ts";
import type { Project } from "../storage/registry.ts";
import { Ago, type BranchSetting, CommentView } from "./comment-view.tsx";

const BRANCHES_IN_OVERVIEW = 8;
const BRANCHES_IN_PROJECT = 200;

export interface Listing {
  project: Project;
  /** What is open first, then the latest. */
  branches: BranchSummary[];
  /** Why they could not be read. */
  trouble?: string;
}

const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const countOpen = (branches: BranchSummary[]) => branches.reduce((sum, { open }) => sum + open, 0);

function whatIsOpen(branches: BranchSummary[]): string {
  const waiting = branches.filter(({ open }) => open > 0);
  if (waiting.length === 0) return "Nothing is open.";
  return `${counted(countOpen(waiting), "open comment")} on ${counted(waiting.length, "branch", "branches")}.`;
}

function Branches({ project, branches, trouble, none }: Listing & { none: string }) {
  if (trouble) return <p class="notice">{trouble}</p>;
  if (branches.length === 0) return <p class="card empty">{none}</p>;
  return (
    <ul class="card branches">
      {branches.map(({ branch, open, total, changedAt }) => (
        <li>
          <a class="row" href={`/inbox/${project.id}?${new URLSearchParams({ branch })}`}>
            <span class="grow">
              <strong>{branch}</strong>
              <span class="muted small">
                {counted(total, "comment")}
                {changedAt && " · "}
                <Ago time={changedAt} />
              </span>
            </span>
            {open > 0 ? <span class="pill open">{open} open</span> : <span class="pill done">All resolved</span>}
          </a>
        </li>
      ))}
    </ul>
  );
}

const NO_COMMENTS = "No comments yet. Open a preview, press “Add a comment”, and point at something.";

export function Overview({ listings }: { listings: Listing[] }) {
  return (
    <>
      <div>
        <h1>Inbox</h1>
        <p class="muted">{whatIsOpen(listings.flatMap(({ branches }) => branches))}</p>
      </div>
      {listings.map(({ project, branches, trouble }) => (
        <section class="stack">
          <div class="row">
            <h2>{project.id}</h2>
            <span class="muted small grow">{project.repository}</span>
            {branches.length > BRANCHES_IN_OVERVIEW && (
              <a class="small" href={`/inbox/${project.id}`}>
                All {counted(branches.length, "branch", "branches")}
              </a>
            )}
          </div>
          <Branches
            project={project}
            branches={branches.slice(0, BRANCHES_IN_OVERVIEW)}
            trouble={trouble}
            none={NO_COMMENTS}
          />
        </section>
      ))}
    </>
  );
}

function Trail({ project }: { project?: Project }) {
  return (
    <nav class="muted small" aria-label="Breadcrumb">
      <a href="/">Inbox</a> / {project && [<a href={`/inbox/${project.id}`}>{project.id}</a>, " /"]}
    </nav>
  );
}

export function ProjectView({ project, branches, trouble, search }: Listing & { search: string }) {
  const found = branches.filter(({ branch }) => branch.toLowerCase().includes(search.toLowerCase()));
  const more = found.length - BRANCHES_IN_PROJECT;
  return (
    <>
      <div class="row">
        <div class="grow">
          <Trail />
          <h1>{project.id}</h1>
          <p class="muted">{whatIsOpen(branches)}</p>
        </div>
        <form>
          <input type="search" name="search" value={search} aria-label="Find a branch" placeholder="Find a branch" />
        </form>
      </div>
      <Branches
        project={project}
        branches={found.slice(0, BRANCHES_IN_PROJECT)}
        trouble={trouble}
        none={search ? "No branch with comments has that in its name." : NO_COMMENTS}
      />
      {more > 0 && <p class="muted small">And {more.toLocaleString("en")} more. Search to find one.</p>}
    </>
  );
}

function titleOf({ pull }: ReviewPart): string {
  if (!pull) return "On no pull request";
  const from = pull.fork ? ` from ${pull.fork}` : "";
  return `Pull request #${pull.number}${from}${pull.state && pull.state !== "open" ? `, ${pull.state}` : ""}`;
}

function PartView({ part, isAlone, ...setting }: BranchSetting & { part: ReviewPart; isAlone: boolean }) {
  const comments = part.comments.toReversed();
  const open = comments.filter(holdsGate);
  const rest = comments.filter((comment) => !holdsGate(comment));
  const title = titleOf(part);
  return (
    <>
      <div>
        {(part.pull || !isAlone) && <h2>{part.pull?.url ? <a href={part.pull.url}>{title}</a> : title}</h2>}
        <p class="muted">{`${open.length} of ${counted(comments.length, "comment")} open.`}</p>
      </div>
      {open.length > 0 && (
        <section class="stack" aria-label={isAlone ? "Open" : `Open: ${title}`}>
          {open.map((comment) => (
            <CommentView {...setting} comment={comment} />
          ))}
        </section>
      )}
      {rest.length > 0 && (
        <details open={isAlone && open.length === 0}>
          <summary>{rest.length} resolved</summary>
          <div class="stack">
            {rest.map((comment) => (
              <CommentView {...setting} comment={comment} />
            ))}
          </div>
        </details>
      )}
    </>
  );
}

export function BranchView({ reviews, ...setting }: BranchSetting & { reviews: BranchReviews }) {
  const { project, branch } = setting;
  const { parts, unreadable, hints } = reviews;
  return (
    <>
      <div>
        <Trail project={project} />
        <h1>{branch}</h1>
      </div>
      {(unreadable || hints.length > 0) && <p class="notice">{unreadable ?? hints.join(" ")}</p>}
      {parts.length === 0 && <p class="card empty">{NO_COMMENTS}</p>}
      {parts.map((part) => (
        <PartView {...setting} part={part} isAlone={parts.length === 1} />
      ))}
    </>
  );
}
