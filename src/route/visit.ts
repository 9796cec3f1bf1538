import type { Context } from "hono";
import type { Anchor } from "../review/anchor.ts";
import { assertBranch } from "../review/branch-name.ts";
import type { Action } from "../review/change.ts";
import type { Author, Review } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import type { Refusal, TeamStanding } from "../review/wire.ts";
import { act, type Store } from "../stores/store.ts";

/** Who is calling, and what they reach. Each kind of host works this out in its own way. */
export interface Visit {
  /** Null for somebody who may read but not write. */
  user: Author | null;
  store: Store;
  /** What the preview serves. */
  served: {
    /** On a team server. */
    project?: string | undefined;
    branch?: string | undefined;
    commit?: string | undefined;
    pullRequest?: number | undefined;
    pullRequestUrl?: string | undefined;
    /** Names the worktree that a dev server serves. */
    checkout?: string | undefined;
    /** Where in that worktree the dev server runs, with forward slashes. */
    folder?: string | undefined;
  };
  /** Set where that changes under an open page, as on a dev server. An event stream asks it now and then. */
  servedNow?(): Promise<Visit["served"]>;
  requireApproval: boolean;
  /** Set where reviewers sign in by GitHub's device flow. */
  github?: { linked: boolean; login?: string };
  team?: TeamStanding;
  /** Set where the caller sent a token, as agents and scripts do, and did not sign in. */
  hasToken?: boolean;
  /** Set where the route keeps this caller's login to the app, for replays. */
  keepsLogin?: boolean;
  /** What `store` will refuse this caller. */
  refused?: Refusal[];
  /** Set where the caller's credential is for one branch. */
  onlyBranch?: string | undefined;
  /** Why it is unclear whose review a branch has. It names other branches and commands, so it is for the developer. */
  doubtAbout?(branch: string): Promise<string | undefined>;
  /** Earlier names of the served branch, under which a comment still reaches its review. */
  formerNames?: (() => string[]) | undefined;
  /** Adds to an anchor what only the server knows about its source. */
  completeAnchor?(anchor: Anchor): Promise<Anchor>;
  /** Logs what went wrong beside a change that was saved. By default that goes to the console. */
  warn?(warning: string): void;
  /** Asked now and then while an event stream is open. The stream ends at the first false. */
  stillAdmitted?(): Promise<boolean>;
}

export type RouteEnv = { Variables: { visit: Visit } };
export type RouteContext = Context<RouteEnv>;

export function reach({ onlyBranch }: Visit, branch: string): string {
  if (onlyBranch === undefined || branch === onlyBranch) return assertBranch(branch);
  throw new MapleError("other_branch", {
    kind: "forbidden",
    problem: `Your invitation is for the branch ${JSON.stringify(onlyBranch)} alone.`,
    fix: "Ask the team for an invitation to this one.",
  });
}

/** The branch that a request is about: the one that it names, else the one served. */
export function branchFor(c: RouteContext, named?: string): string {
  const { visit } = c.var;
  const branch = named || c.req.query("branch") || visit.served.branch || visit.onlyBranch;
  if (branch) return reach(visit, branch);
  throw new MapleError("no_branch", {
    kind: "invalid",
    problem: "The request names no branch, and this route does not know its own.",
    fix: visit.served.project
      ? "Add data-branch to the overlay's script tag, with the name of the branch that the page was built from."
      : "Set MAPLE_BRANCH for the route, or data-branch on the overlay's script tag.",
  });
}

export function servedCommit({ served }: Visit, branch: string): string | undefined {
  return served.branch === undefined || served.branch === branch ? served.commit : undefined;
}

/** The commit that a page says it was built from, if that is a hash. */
export const claimedCommit = (commit: string | undefined) => commit?.match(/^[0-9a-f]{7,64}$/)?.[0];

export function writer({ user }: Visit): Author {
  if (user) return user;
  throw new MapleError("signed_out", {
    kind: "unauthenticated",
    problem: "You are not signed in, so nothing was saved.",
    fix: "Sign in, then send it again.",
  });
}

export async function save(visit: Visit, branch: string, actions: readonly Action[]): Promise<Review> {
  const { warnings = [], ...changed } = await act(visit.store, branch, writer(visit), actions);
  for (const warning of warnings) (visit.warn ?? console.error)(warning);
  return changed;
}
