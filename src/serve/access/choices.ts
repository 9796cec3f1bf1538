// What a page that does not name its project or branch may be about. Sign-in and the route both go by this.
import type { Project } from "../storage/registry.ts";
import { DEFAULT_PROJECT } from "../storage/storage.ts";
import type { Grant } from "./grants.ts";
import { hasOrigin, matchesOrigin } from "./origins.ts";

export interface Choices {
  names: string[];
  /** Set where it can only be this one, so that nobody need be asked. */
  only?: string | undefined;
}

/** A local server's own project takes any port, which says nothing about the app that is there. */
function isCatchAll({ id, origins }: Project, origin: string): boolean {
  const matching = origins.filter((pattern) => matchesOrigin(pattern, origin));
  return id === DEFAULT_PROJECT && matching.every((pattern) => pattern.endsWith(":*"));
}

/** The projects at an origin that somebody's grants reach. `projects` are all of the server's. */
export function projectChoices(projects: Project[], grants: Grant[], origin: string): Choices {
  const listing = projects.filter((project) => hasOrigin(project, origin));
  const reached = listing.filter(({ id }) => grants.some(({ project }) => project.id === id));
  const specific = reached.filter((project) => !isCatchAll(project, origin));
  const names = (specific.length > 0 ? specific : reached).map(({ id }) => id);
  const isClear = specific.length === 1 || listing.length === 1;
  return { names, only: isClear ? names[0] : undefined };
}

/** The branches that a guest's invitations to one project are for. Those that lead to another origin count last. */
export function branchChoices(grants: Grant[], origin: string): Choices {
  const invitations = grants.flatMap(({ invitation }) => (invitation?.branch ? invitation : []));
  const here = invitations.filter(({ page }) => !page || new URL(page).origin === origin);
  const names = [...new Set((here.length > 0 ? here : invitations).flatMap(({ branch }) => branch ?? []))].sort();
  return { names, only: names.length === 1 ? names[0] : undefined };
}

export const grantsIn = (grants: Grant[], name: string) => grants.filter(({ project }) => project.id === name);
