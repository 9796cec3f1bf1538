import { MapleError } from "../../review/error.ts";
import type { Registry } from "../storage/registry.ts";
import type { TeamCaller } from "./callers.ts";
import { branchChoices, grantsIn, projectChoices } from "./choices.ts";
import { grantsOf } from "./grants.ts";
import { hasOrigin } from "./origins.ts";

/** What a page says of itself, as on the overlay's script tag. */
export interface PageNames {
  project?: string | undefined;
  branch?: string | undefined;
}

const DOUBTS = {
  project: {
    problem: "This page does not name its project, and several projects have previews at its address.",
    fix: "Choose one for this tab. The team can settle it with data-project on the overlay's script tag.",
  },
  branch: {
    problem: "This page does not name its branch, and you are invited to several.",
    fix: "Choose one for this tab. The team can settle it with data-branch on the overlay's script tag.",
  },
};

/** It says the same whether or not the named project exists. */
function otherProject({ project, pass }: TeamCaller, named: string): MapleError {
  const name = JSON.stringify(named.slice(0, 100));
  if (!pass) {
    return new MapleError("other_project", {
      kind: "forbidden",
      problem: `The request names the project ${name}, but its token is for "${project.id}".`,
      fix: "Correct the name, or use a token of that project.",
    });
  }
  return new MapleError("other_project", {
    kind: "unauthenticated",
    problem: `This page names the project ${name}, but you are signed in to "${project.id}".`,
    fix: "If the name is right, sign in to that project. If it is misspelt, correct data-project on the overlay's script tag, or the build plugin's option project.",
  });
}

/** What the request leaves open that could be another than the pass is for. */
async function doubtsAbout(registry: Registry, { pass, session, onlyBranch }: TeamCaller, names: PageNames) {
  if (!pass || !session) return [];
  const projects = names.project ? [] : await registry.list("project");
  const sharesOrigin = projects.some((project) => project.id !== pass.project && hasOrigin(project, pass.origin));
  const mayHaveBranches = !names.branch && onlyBranch !== undefined && session.invitations.length > 1;
  // Most requests end here, having read nothing more.
  if (!sharesOrigin && !mayHaveBranches) return [];
  const grants = await grantsOf(registry, session);
  const doubts: (keyof PageNames)[] = [];
  if (sharesOrigin && projectChoices(projects, grants, pass.origin).only !== pass.project) doubts.push("project");
  if (mayHaveBranches && branchChoices(grantsIn(grants, pass.project), pass.origin).only !== onlyBranch)
    doubts.push("branch");
  return doubts;
}

/** Refuses a request that is, or may be, for another review than its credential. Says if only a choice rules that out. */
export async function settleDoubts(registry: Registry, caller: TeamCaller, names: PageNames) {
  if (names.project && names.project !== caller.project.id) throw otherProject(caller, names.project);
  const doubts = await doubtsAbout(registry, caller, names);
  const open = doubts.find((doubt) => !caller.pass?.chosen?.includes(doubt));
  if (open) throw new MapleError(`which_${open}`, { kind: "unauthenticated", ...DOUBTS[open] });
  return { restsOnChoice: doubts.length > 0 };
}

/**
 * A page that names its project or branch needed no choice, and shares its pass with the origin's other pages. Those
 * must not inherit one.
 */
export async function dropNeedlessChoices(registry: Registry, { pass }: TeamCaller, names: PageNames): Promise<void> {
  if (!pass?.chosen?.some((choice) => names[choice])) return;
  const stored = await registry.get("pass", pass.id);
  if (stored) await registry.put("pass", { ...stored, chosen: pass.chosen.filter((choice) => !names[choice]) });
}
