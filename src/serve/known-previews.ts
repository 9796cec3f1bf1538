import { webPage } from "../review/hosts.ts";
import { type Grant, reaches } from "./access/grants.ts";
import { hasOrigin } from "./access/origins.ts";
import { presentable } from "./failure.ts";
import type { Project } from "./storage/registry.ts";
import type { Team } from "./team.ts";

/** Each is a whole review to read, and older previews are mostly gone. */
const MAX_BRANCHES = 10;

export interface KnownPreview {
  page: URL;
  branch?: string | undefined;
}

/** For each branch that changed lately, the page of the latest comment at each origin. */
async function commentedPages({ storage }: Team, project: Project, grants: Grant[]): Promise<KnownPreview[]> {
  const store = storage.storeOf(project);
  const branches = (await store.branches())
    .filter(({ branch, total }) => total > 0 && grants.some((grant) => reaches(grant, branch)))
    .sort((a, b) => (b.changedAt ?? "").localeCompare(a.changedAt ?? ""))
    .slice(0, MAX_BRANCHES);
  const previews = new Map<string, KnownPreview>();
  for (const { branch } of branches) {
    for (const { context } of (await store.read(branch)).comments) {
      const page = webPage(context?.url);
      // The query and the fragment are the state of somebody else's visit.
      if (page) previews.set(`${branch} ${page.origin}`, { page: new URL(page.origin + page.pathname), branch });
    }
  }
  return [...previews.values()];
}

/** Where a project's previews are known to be: from the person's invitations, from comments, and from its origins. */
export async function knownPreviews(team: Team, project: Project, grants: Grant[]): Promise<KnownPreview[]> {
  const invited = grants.flatMap(({ invitation }) =>
    invitation?.page ? { page: new URL(invitation.page), branch: invitation.branch } : [],
  );
  const commented = await commentedPages(team, project, grants).catch((error) => {
    // This logs it. The other sources still give the person somewhere to go.
    presentable(team.log, error);
    return [];
  });
  const exact = project.origins.filter((origin) => !origin.includes("*"));
  const all: KnownPreview[] = [...invited, ...commented, ...exact.map((origin) => ({ page: new URL(origin) }))];
  const covers = (earlier: KnownPreview, { page, branch }: KnownPreview) =>
    earlier.page.origin === page.origin &&
    (!branch || earlier.branch === branch || (earlier.page.href === page.href && !earlier.branch));
  return all.filter(
    (each, at) => hasOrigin(project, each.page.origin) && !all.slice(0, at).some((earlier) => covers(earlier, each)),
  );
}
