import type { Author } from "../../review/comment.ts";
import type { MapleError } from "../../review/error.ts";
import type { Invitation, Membership, Project, Registry, Session } from "../storage/registry.ts";
import { DAY_MS, findLive } from "./credentials.ts";

/** Somebody's right to review a project, or one branch of it. */
export interface Grant {
  project: Project;
  user: Author;
  /** The invitation that lets a guest in. A member has none. */
  invitation?: Invitation;
}

/** A membership holds for a day after GitHub last confirmed it, so somebody who leaves the team is out by then. */
export function currentMember(session: Session | undefined): Membership | undefined {
  return session?.member && Date.now() - Date.parse(session.member.checkedAt) < DAY_MS ? session.member : undefined;
}

/** The id is the name, so that an owner's comments are theirs in each of their browsers. */
export function ownerOf(session: Session | undefined): Author | undefined {
  if (!session?.owner) return undefined;
  const { name } = session.owner;
  return session.member?.user ?? { id: `owner:${name.toLowerCase()}`, name, provenance: "server" };
}

/** An owner is a member of every project. */
export function memberGrant(session: Session, project: Project): Grant | undefined {
  const owner = ownerOf(session);
  if (owner) return { project, user: owner };
  const member = currentMember(session);
  return project.repository && member?.trustedOn[project.repository] ? { project, user: member.user } : undefined;
}

export async function guestGrant(registry: Registry, { guest }: Session, id: string): Promise<Grant | undefined> {
  const invitation = await findLive(registry, "invitation", id);
  const project = invitation && (await registry.get("project", invitation.project));
  return project && guest && { project, user: guest, invitation };
}

/** A damaged project must not hide a guest's others. */
function unlessDamaged(error: MapleError): undefined {
  if (error.code !== "project_damaged") throw error;
}

/** All that a session may review: first as a member, then by its invitations, the latest first. */
export async function grantsOf(registry: Registry, session: Session | undefined): Promise<Grant[]> {
  if (!session) return [];
  const asMember = (await registry.list("project")).map((project) => memberGrant(session, project));
  const invited = session.invitations.toReversed().map((id) => guestGrant(registry, session, id).catch(unlessDamaged));
  const asGuest = await Promise.all(invited);
  return [...asMember, ...asGuest].filter((grant) => grant !== undefined);
}

export function reaches({ invitation }: Grant, branch: string): boolean {
  return (invitation?.branch ?? branch) === branch;
}
