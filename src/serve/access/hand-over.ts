import type { Pass, Registry, Session } from "../storage/registry.ts";
import { branchChoices, grantsIn, projectChoices } from "./choices.ts";
import { DAY_MS, fromNow, issue } from "./credentials.ts";
import { type Grant, grantsOf } from "./grants.ts";

const MEMBER_PASS_MS = 7 * DAY_MS;

/** A guest's pass serves all of their invitations to the project, so it lasts as long as any of them. */
function lastExpiry(grants: Grant[]): string | undefined {
  return grants
    .flatMap(({ invitation }) => invitation?.expiresAt ?? [])
    .sort()
    .at(-1);
}

/**
 * The page's address with a new pass in its fragment, which browsers send to no server.
 * The page must be at one of the project's origins.
 */
export async function handOver(registry: Registry, session: Session, { project, invitation }: Grant, page: URL) {
  const grants = await grantsOf(registry, session);
  const inProject = grantsIn(grants, project.id);
  const chosen: Pass["chosen"] = [];
  if (projectChoices(await registry.list("project"), grants, page.origin).only !== project.id) chosen.push("project");
  if (invitation?.branch && branchChoices(inProject, page.origin).only !== invitation.branch) chosen.push("branch");
  const { secret } = await issue(registry, "pass", {
    session: session.id,
    project: project.id,
    origin: page.origin,
    invitation: invitation?.id,
    chosen,
    expiresAt: (invitation && lastExpiry(inProject)) ?? fromNow(MEMBER_PASS_MS),
  });
  const target = new URL(page);
  // A hash route is kept. A pass that somebody put there already is not.
  const fragment = target.hash.replace(/[#&]maple-session=[^&]*/g, "").replace(/^[#&]/, "");
  target.hash = `${fragment}${fragment && "&"}maple-session=${secret}`;
  return target.href;
}
