import { GUEST_ID_PREFIX } from "../../review/comment.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { MAX_NAME_CHARS } from "../../review/guest-name.ts";
import type { Invitation, Registry, Session } from "../storage/registry.ts";
import { findLive, verify } from "./credentials.ts";

export async function findInvitation(registry: Registry, secret: string): Promise<Invitation> {
  const invitation = await verify(registry, "invitation", secret);
  if (invitation) return invitation;
  throw new MapleError("invitation_over", {
    kind: "forbidden",
    problem: "The link has expired or was revoked, or only a part of it was copied.",
    fix: "Ask whoever sent it for a new one. Comments that you already sent are kept.",
  });
}

/** The id is that of the guest's first session, so that no name lets a guest edit another's comments, or pass for a member. */
export async function withGuest(
  registry: Registry,
  session: Session,
  { id }: Invitation,
  name: string,
): Promise<Session> {
  const others = await Promise.all(session.invitations.map((each) => findLive(registry, "invitation", each)));
  const guestId = session.guest?.id ?? GUEST_ID_PREFIX + session.id;
  return {
    ...session,
    guest: { id: guestId, name: oneLine(name, MAX_NAME_CHARS), provenance: "guest" },
    invitations: [...others.flatMap((other) => (other && other.id !== id ? other.id : [])), id],
  };
}

/** The names of the guests who have followed each invitation and are still signed in. */
export async function guestsByInvitation(registry: Registry): Promise<Map<string, string[]>> {
  const names = new Map<string, string[]>();
  for (const { guest, invitations } of await registry.list("session")) {
    if (guest) for (const id of invitations) names.set(id, [...(names.get(id) ?? []), guest.name]);
  }
  return names;
}
