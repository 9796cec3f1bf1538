// A guest has no account, and many may share an invitation, so neither a name nor that link can prove who they were.
import { createHash } from "node:crypto";
import type { Author } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import type { Registry, Session, WayBack } from "../storage/registry.ts";
import type { Browser } from "../team.ts";
import { DAY_MS, findLive, fromNow, isLive } from "./credentials.ts";
import { SESSION_DAYS } from "./sessions.ts";

const sha256 = (text: string) => createHash("sha256").update(text);
const idOf = (secret: string) => sha256(secret).digest("hex");

/** Gives a secret that makes its holder this guest again. It comes from the cookie's, so a reload shows the same one. */
export async function keepWayBack(registry: Registry, { session, secret }: Browser, guest: Author): Promise<string> {
  const wayBack = `maple_guest_${sha256(`way back ${secret}`).digest("base64url")}`;
  const { id, invitations } = session;
  const expiresAt = fromNow(SESSION_DAYS * DAY_MS);
  await registry.put("wayback", { id: idOf(wayBack), session: id, guest, invitations, expiresAt });
  return wayBack;
}

export async function findWayBack(registry: Registry, secret: string): Promise<WayBack> {
  const wayBack = await registry.get("wayback", idOf(secret));
  if (wayBack && isLive(wayBack)) return wayBack;
  throw new MapleError("way_back_over", {
    kind: "forbidden",
    problem: "A link for coming back works once. This one is used up, has expired or was copied only in part.",
    fix: "Follow your invitation to review as a new guest. Comments that you already sent are kept.",
  });
}

export function asReturningGuest(session: Session, { guest, invitations }: WayBack): Session {
  return { ...session, guest, invitations: [...new Set([...session.invitations, ...invitations])] };
}

/** The browser that the link came from stops being that guest, or it could make the same link work again. */
export async function spendWayBack(registry: Registry, { id, session, guest }: WayBack): Promise<void> {
  await registry.remove("wayback", id);
  const earlier = await findLive(registry, "session", session);
  if (earlier?.guest?.id !== guest.id) return;
  if (earlier.owner || earlier.member) await registry.put("session", { ...earlier, guest: undefined, invitations: [] });
  else await registry.remove("session", session);
}
