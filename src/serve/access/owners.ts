import { inTurn } from "../../queue/in-turn.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { MAX_NAME_CHARS } from "../../review/guest-name.ts";
import type { Registry, Session } from "../storage/registry.ts";
import { findLive, fromNow, isLive, issue, verify } from "./credentials.ts";

/** Short, because a link is printed in terminals and logs. */
export const OWNER_LINK_MINUTES = 15;

/** A browser that is signed in as an owner. */
export interface Owner {
  /** Its session's. */
  id: string;
  name: string;
  since: string;
}

export async function issueOwnerLink(registry: Registry, { isFromStart = false } = {}): Promise<string> {
  return (await issue(registry, "owner", { isFromStart, expiresAt: fromNow(OWNER_LINK_MINUTES * 60_000) })).secret;
}

/** Ends the links that starts have printed and nobody has used, if they are at least so old. */
export async function removeStartLinks(registry: Registry, ageMs = 0): Promise<void> {
  for (const { id, isFromStart, usedBy, createdAt } of await registry.list("owner")) {
    const isOldEnough = ageMs === 0 || Date.now() - Date.parse(createdAt) >= ageMs;
    if (isFromStart && !usedBy && isOldEnough) await registry.remove("owner", id);
  }
}

/** `attempt` names one showing of the link's form, which may be sent again if its answer was lost. */
export async function findOwnerLink(registry: Registry, secret: string, attempt?: string) {
  const link = await verify(registry, "owner", secret);
  if (link && (link.usedBy === undefined || link.usedBy === attempt)) return link;
  throw new MapleError("owner_link_over", {
    kind: "forbidden",
    problem: `An owner's link works once, for ${OWNER_LINK_MINUTES} minutes. This one is used up or has expired, a later start has replaced it, or it was copied only in part.`,
    fix: "Ask an owner for a new one, or run `maple serve owner` beside the server.",
  });
}

export function spendOwnerLink(registry: Registry, secret: string, attempt: string): Promise<void> {
  return inTurn("owner links", async () => {
    await registry.put("owner", { ...(await findOwnerLink(registry, secret, attempt)), usedBy: attempt });
    await removeStartLinks(registry);
  });
}

export function asOwner(session: Session, name: string): Session {
  return { ...session, owner: { name: oneLine(name, MAX_NAME_CHARS), since: fromNow(0) } };
}

export async function listOwners(registry: Registry): Promise<Owner[]> {
  const sessions = (await registry.list("session")).filter(isLive);
  const owners = sessions.flatMap(({ id, owner }) => (owner ? [{ id, ...owner }] : []));
  return owners.sort((a, b) => a.since.localeCompare(b.since));
}

/** The browser is signed out. Links that nobody has used end too, since that owner may have made them. */
export async function removeOwner(registry: Registry, id: string): Promise<string> {
  const name = (await findLive(registry, "session", id))?.owner?.name;
  if (name === undefined) {
    throw new MapleError("bad_argument", {
      kind: "invalid",
      problem: `There is no owner ${JSON.stringify(id)}.`,
      fix: "`maple serve owner list` shows their ids.",
    });
  }
  await registry.remove("session", id);
  for (const link of await registry.list("owner")) await registry.remove("owner", link.id);
  return name;
}
