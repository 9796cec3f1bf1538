import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { inTurn } from "../../../queue/in-turn.ts";
import { randomSeed } from "../../../review/seed.ts";
import { DAY_MS, findLive, fromNow, isLive } from "../../access/credentials.ts";
import type { Registry } from "../../storage/registry.ts";
import type { Subscription } from "../entries.ts";
import { removeRecipient } from "../recipients.ts";

export type Wish = Pick<Subscription, "project" | "branch" | "address" | "events" | "session" | "user">;

const newKey = () => randomBytes(24).toString("base64url");
const hashOf = (text: string) => createHash("sha256").update(text).digest("hex");
const isKeyOf = (hash: string, key: string) => timingSafeEqual(Buffer.from(hash), Buffer.from(hashOf(key)));
export const sameAddress = (a: Wish, b: Wish) => a.address.toLowerCase() === b.address.toLowerCase();

/** A subscription that is not stored yet, and the key that confirms it. */
export function newSubscription(wish: Wish): { subscription: Subscription; confirmKey: string } {
  const confirmKey = newKey();
  const keys = { stopKey: newKey(), confirmHash: hashOf(confirmKey) };
  const times = { since: fromNow(0), expiresAt: fromNow(DAY_MS) };
  return { subscription: { ...wish, ...keys, ...times, id: randomSeed(), kind: "email" }, confirmKey };
}

/** Those of one person on one project, confirmed or not. One whose browser has signed out is over. */
export async function subscriptionsOf(registry: Registry, project: string, user: string): Promise<Subscription[]> {
  const live: Subscription[] = [];
  for (const each of await registry.list("subscription")) {
    const isTheirs = each.project === project && each.user === user && isLive(each);
    if (isTheirs && (await findLive(registry, "session", each.session))) live.push(each);
  }
  return live.sort((a, b) => a.since.localeCompare(b.since));
}

/** The subscription that a link in a mail is for. */
export async function findByLink(registry: Registry, purpose: "confirm" | "stop", given = "") {
  const [, id, key = ""] = /^([0-9a-f]{12})\.([\w-]{32})$/.exec(given) ?? [];
  const found = id ? await registry.get("subscription", id) : undefined;
  if (!found || !isLive(found)) return undefined;
  return isKeyOf(purpose === "confirm" ? found.confirmHash : hashOf(found.stopKey), key) ? found : undefined;
}

/** Mail begins. It replaces what the same person, or the same mailbox, had asked for on that branch. */
export function activate(registry: Registry, subscription: Subscription): Promise<void> {
  const { id, project, branch, user } = subscription;
  return inTurn(`subscriptions ${project}`, async () => {
    const since = subscription.expiresAt ? fromNow(0) : subscription.since;
    await registry.put("subscription", { ...subscription, since, expiresAt: undefined });
    for (const other of await registry.list("subscription")) {
      const isCovered = other.project === project && other.branch === (branch ?? other.branch) && other.id !== id;
      if (isCovered && (other.user === user || sameAddress(other, subscription)))
        await removeRecipient(registry, other);
    }
  });
}
