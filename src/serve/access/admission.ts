import { MapleError } from "../../review/error.ts";
import type { Project } from "../storage/registry.ts";
import { branchChoices, grantsIn, projectChoices } from "./choices.ts";
import type { PageNames } from "./doubts.ts";
import { type Grant, reaches } from "./grants.ts";
import { hasOrigin } from "./origins.ts";

/** What becomes of somebody who asks to be signed in on a preview's page. */
export type Admission =
  | { kind: "granted"; grant: Grant }
  | { kind: "choice"; of: keyof PageNames; among: string[]; project?: string }
  | { kind: "unlisted" }
  /** Without a reason, they have no access to anything at that origin. */
  | { kind: "refused"; reason?: MapleError };

const quoted = (names: string[]) => [...new Set(names)].map((name) => JSON.stringify(name.slice(0, 100))).join(", ");

/** It names only projects that the person can reach, and says the same whether or not the named one exists. */
function unreachedProject(named: string, reached: string[], isOwner: boolean): MapleError {
  const others = reached.length > 0 ? ` At this address you can review ${quoted(reached)}.` : "";
  const correct = "data-project on the overlay's script tag, or the build plugin's option project";
  return new MapleError("unknown_project", {
    kind: "forbidden",
    problem: `The page names the project ${quoted([named])}, which ${isOwner ? "this server does not have" : "is not one of yours"}.${others}`,
    fix: isOwner
      ? `Correct ${correct}, or add a project of that name.`
      : `If the name is misspelt, the team must correct ${correct}. Otherwise ask them for an invitation to it.`,
  });
}

function unreachedBranch(named: string, grants: Grant[]): MapleError {
  const invited = grants.flatMap(({ invitation }) => invitation?.branch ?? []);
  return new MapleError("other_branch", {
    kind: "forbidden",
    problem: `The page is of the branch ${quoted([named])}, and you are invited to ${quoted(invited)}.`,
    fix: "Ask the team for an invitation to this one.",
  });
}

/** `grants` are all for the one project, with a member's first. */
function admissionWithin(project: string, grants: Grant[], origin: string, named: string | undefined): Admission {
  const isMember = grants.some(({ invitation }) => !invitation);
  const { names, only } = branchChoices(isMember ? [] : grants, origin);
  const branch = named ?? only;
  if (!branch && names.length > 0) return { kind: "choice", of: "branch", among: names, project };
  // A page that names no branch has only the invitation to take it from.
  const own = isMember ? undefined : grants.find(({ invitation }) => invitation?.branch === branch);
  const grant = own ?? grants.find((each) => reaches(each, branch ?? ""));
  return grant ? { kind: "granted", grant } : { kind: "refused", reason: unreachedBranch(branch ?? "", grants) };
}

export function admissionTo(
  { origin, ...names }: PageNames & { origin: string },
  { projects, grants, isOwner }: { projects: Project[]; grants: Grant[]; isOwner: boolean },
): Admission {
  if (!projects.some((project) => hasOrigin(project, origin))) return { kind: "unlisted" };
  const choices = projectChoices(projects, grants, origin);
  const project = names.project ?? choices.only;
  if (!project) {
    return choices.names.length > 0 ? { kind: "choice", of: "project", among: choices.names } : { kind: "refused" };
  }
  const within = grantsIn(grants, project);
  const [first] = within;
  if (first) {
    return hasOrigin(first.project, origin)
      ? admissionWithin(project, within, origin, names.branch)
      : { kind: "unlisted" };
  }
  if (grants.length === 0 && !isOwner) return { kind: "refused" };
  return { kind: "refused", reason: unreachedProject(project, choices.names, isOwner) };
}
