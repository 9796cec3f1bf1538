/** @jsxImportSource hono/jsx */
import { nameProblem } from "../../review/guest-name.ts";
import { webPage } from "../../review/hosts.ts";
import { type SignInDestination, signInFor } from "../access/destination.ts";
import { type Grant, guestGrant, memberGrant, reaches } from "../access/grants.ts";
import { findInvitation, withGuest } from "../access/guests.ts";
import { handOver } from "../access/hand-over.ts";
import { hasOrigin } from "../access/origins.ts";
import { takeDestination } from "../access/return-address.ts";
import { browserOf, keepSignedIn } from "../access/sessions.ts";
import { invitationLink } from "../links.ts";
import type { Invitation, Project } from "../storage/registry.ts";
import type { Team, TeamContext } from "../team.ts";
import { PREVIEWS_PATH } from "./previews.tsx";
import { InvitationView, SignedInView } from "./sign-in-views.tsx";

/** Whether the page that a guest came from is surely one that their invitation is for. */
function isInvitedTo({ page, project, branch }: SignInDestination, grant: Grant, projects: Project[]): boolean {
  if (!page || !hasOrigin(grant.project, page.origin)) return false;
  const invited = webPage(grant.invitation?.page);
  const isSamePage = invited?.origin === page.origin && invited.pathname === page.pathname;
  const sharesOrigin = projects.filter((each) => hasOrigin(each, page.origin)).length > 1;
  const isItsProject = project ? project === grant.project.id : isSamePage || !sharesOrigin;
  const leadsElsewhere = grant.invitation?.branch && invited && invited.origin !== page.origin;
  return isItsProject && (branch ? reaches(grant, branch) : !leadsElsewhere);
}

/** Whether a guest would be shown an address of the inbox, and not be refused there. */
function showsInvited(path: string, grant: Grant): boolean {
  const { pathname, searchParams } = new URL(path, "http://server.invalid");
  const branch = searchParams.get("branch");
  return `${pathname}/`.startsWith(`/inbox/${grant.project.id}/`) && (!branch || reaches(grant, branch));
}

async function goWhereInvited(team: Team, c: TeamContext, invitation: Invitation): Promise<Response> {
  const { registry } = team.storage;
  const { session } = browserOf(c);
  const grant = await guestGrant(registry, session, invitation.id);
  if (!grant) return c.redirect("/", 303);
  const cameFrom = takeDestination(team, c);
  if (cameFrom.path && showsInvited(cameFrom.path, grant)) return c.redirect(cameFrom.path, 303);
  const goesBack = isInvitedTo(cameFrom, grant, await registry.list("project"));
  const page = goesBack ? cameFrom.page : webPage(invitation.page);
  // The project's origins may have changed since the invitation was made.
  const ours = page && hasOrigin(grant.project, page.origin);
  return c.redirect(ours ? await handOver(registry, session, grant, page) : PREVIEWS_PATH, 303);
}

/** Somebody who is a member of its project would lose rights by following an invitation, so they go on as themselves. */
async function forMember({ storage }: Team, c: TeamContext, invitation: Invitation): Promise<Response | undefined> {
  const project = await storage.registry.get("project", invitation.project);
  const grant = project && memberGrant(browserOf(c).session, project);
  if (!grant) return undefined;
  const page = webPage(invitation.page);
  const next = page ? signInFor({ page, project: project.id, branch: invitation.branch }) : PREVIEWS_PATH;
  const note = "You need no invitation. To see what a guest sees, open the link in a private window.";
  return c.html(<SignedInView name={grant.user.name} next={next} note={note} />);
}

/** Opening the link changes nothing, because mail scanners open it too. */
export async function showInvitation(team: Team, c: TeamContext, secret: string): Promise<Response> {
  const invitation = await findInvitation(team.storage.registry, secret);
  const asMember = await forMember(team, c, invitation);
  if (asMember) return asMember;
  const { invitations, guest } = browserOf(c).session;
  if (!invitations.includes(invitation.id))
    return c.html(<InvitationView invitation={invitation} secret={secret} name={guest?.name ?? ""} />);
  if (c.req.query("stay")) return c.html(<SignedInView name={guest?.name} next={invitationLink("", secret)} />);
  return goWhereInvited(team, c, invitation);
}

export async function acceptInvitation(team: Team, c: TeamContext, secret: string, name: string): Promise<Response> {
  const { registry } = team.storage;
  const invitation = await findInvitation(registry, secret);
  const asMember = await forMember(team, c, invitation);
  if (asMember) return asMember;
  const problem = nameProblem(name);
  if (problem)
    return c.html(<InvitationView invitation={invitation} secret={secret} name={name} problem={problem} />, 400);
  const browser = browserOf(c);
  await keepSignedIn(team, c, { ...browser, session: await withGuest(registry, browser.session, invitation, name) });
  return goWhereInvited(team, c, invitation);
}
