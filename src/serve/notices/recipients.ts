import type { Registry } from "../storage/registry.ts";
import type { Recipient } from "./entries.ts";
import type { NoticeParts } from "./parts.ts";

/** Everybody who is told of a project, or of any. */
export async function recipientsOf({ storage }: NoticeParts, project?: string): Promise<Recipient[]> {
  const destinations = await storage.registry.list("destination");
  // Also on a server without mail, since a round is not run twice. The mail then waits for a server that can send it.
  const subscriptions = await storage.registry.list("subscription");
  const all = [...destinations, ...subscriptions.filter(({ expiresAt }) => !expiresAt)];
  return all.filter((each) => each.project === (project ?? each.project));
}

export async function findRecipient(registry: Registry, id: string): Promise<Recipient | undefined> {
  return (await registry.get("destination", id)) ?? registry.get("subscription", id);
}

/** What waits for it goes too. */
export async function removeRecipient(registry: Registry, { id, kind }: Recipient): Promise<void> {
  await registry.remove(kind === "email" ? "subscription" : "destination", id);
  for (const delivery of await registry.list("delivery")) {
    if (delivery.recipient === id) await registry.remove("delivery", delivery.id);
  }
  await registry.remove("outcome", id);
}
