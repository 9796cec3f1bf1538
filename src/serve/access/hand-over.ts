import type { Registry, Session } from "../storage/registry.ts";
import { DAY_MS, fromNow, issue } from "./credentials.ts";
import type { Grant } from "./grants.ts";
import { hasOrigin } from "./origins.ts";

const MEMBER_PASS_MS = 7 * DAY_MS;

/** Lower is better: the whole project, then one branch with its page at this origin, then any other branch. */
function rankAt(origin: string, { invitation }: Grant): number {
  if (!invitation?.branch) return 0;
  return invitation.page && new URL(invitation.page).origin === origin ? 1 : 2;
}

/** The best grant for each project that has previews at this origin. */
export function grantsAt(grants: Grant[], origin: string): Grant[] {
  const rank = (grant: Grant) => rankAt(origin, grant);
  const fitting = grants.filter(({ project }) => hasOrigin(project, origin)).sort((a, b) => rank(a) - rank(b));
  return fitting.filter((grant) => grant === fitting.find(({ project }) => project.id === grant.project.id));
}

/**
 * The page's address with a new pass in its fragment, which browsers send to no server.
 * The page must be at one of the project's origins.
 */
export async function handOver(registry: Registry, session: Session, { project, invitation }: Grant, page: URL) {
  const { secret } = await issue(registry, "pass", {
    session: session.id,
    project: project.id,
    origin: page.origin,
    invitation: invitation?.id,
    expiresAt: invitation?.expiresAt ?? fromNow(MEMBER_PASS_MS),
  });
  const target = new URL(page);
  // A hash route is kept. A pass that somebody put there already is not.
  const fragment = target.hash.replace(/[#&]maple-session=[^&]*/g, "").replace(/^[#&]/, "");
  target.hash = `${fragment}${fragment && "&"}maple-session=${secret}`;
  return target.href;
}
