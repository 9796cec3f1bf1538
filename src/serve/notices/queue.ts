import { compare } from "../../review/merge.ts";
import { randomSeed } from "../../review/seed.ts";
import type { Registry } from "../storage/registry.ts";
import { type Delivery, type Happening, type Recipient, TOPICS } from "./entries.ts";
import type { NoticeParts } from "./parts.ts";

/** How many happenings one message covers. People are shown fewer, and a webhook gets the rest in further messages. */
const PER_MESSAGE = 100;
/** How many wait for one recipient. Beyond that they are only counted. */
const KEPT = { slack: PER_MESSAGE, email: PER_MESSAGE, webhook: 1_000 };
/** In quiet periods. A mailbox is no chat, so what follows a mail closely is gathered for longer. */
const BETWEEN_MAILS = 12;

type Contents = Pick<Delivery, "happenings" | "more">;

export const newDeliveryId = () => `msg_${Date.now().toString(36)}${randomSeed()}`;

export const byUrgency = (a: Happening, b: Happening) =>
  TOPICS.indexOf(a.topic) - TOPICS.indexOf(b.topic) || compare(a.at, b.at);

/** "All resolved" comes after the resolve whose time it shares. */
export const byTime = (a: Happening, b: Happening) => compare(a.at, b.at) || byUrgency(b, a);

export const countMore = ({ more }: Pick<Delivery, "more">) => Object.values(more).reduce((a, b) => a + b, 0);

function joined({ kind }: Recipient, all: Contents[]): Contents {
  const byKey = new Map(all.flatMap(({ happenings }) => happenings).map((each) => [each.key, each]));
  const happenings = [...byKey.values()].sort(byUrgency);
  const left = happenings.splice(KEPT[kind]);
  const more: Delivery["more"] = {};
  for (const topic of TOPICS) {
    const count = all.reduce((sum, each) => sum + (each.more[topic] ?? 0), 0);
    const total = count + left.filter((each) => each.topic === topic).length;
    if (total > 0) more[topic] = total;
  }
  return { happenings: happenings.sort(byTime), more };
}

function concerns(recipient: Recipient, { topic, at, branch, by }: Happening): boolean {
  if (!recipient.events.includes(topic) || Date.parse(at) < Date.parse(recipient.since)) return false;
  return recipient.kind !== "email" || (by !== recipient.user && branch === (recipient.branch ?? branch));
}

export async function deliveriesFor(parts: NoticeParts, recipients: readonly Recipient[], found: readonly Happening[]) {
  const deliveries: Delivery[] = [];
  for (const recipient of recipients) {
    const happenings = found.filter((happening) => concerns(recipient, happening));
    if (happenings.length === 0) continue;
    const { id, project, kind } = recipient;
    const mailedAt = kind === "email" ? (await parts.storage.registry.get("outcome", id))?.deliveredAt : undefined;
    const notBeforeMs = mailedAt ? Date.parse(mailedAt) + parts.settings.notices.quietMs * BETWEEN_MAILS : undefined;
    const contents = joined(recipient, [{ happenings, more: {} }]);
    deliveries.push({ id: newDeliveryId(), project, recipient: id, notBeforeMs, ...contents });
  }
  return deliveries;
}

/**
 * Joins all that has not been tried yet, so that a recipient who was away gets one message and its queue stays short.
 * Gives the delivery that is next.
 */
export async function nextDelivery(registry: Registry, recipient: Recipient): Promise<Delivery | undefined> {
  const queue = (await registry.list("delivery")).filter((each) => each.recipient === recipient.id);
  const [first, ...later] = queue.filter(({ tried }) => !tried);
  const waiting = first && { ...first, ...joined(recipient, [first, ...later]) };
  if (waiting && later.length > 0) await registry.put("delivery", waiting);
  for (const { id } of later) await registry.remove("delivery", id);
  return queue.find(({ tried }) => tried) ?? waiting;
}

/** Fixes what a message covers, before its first attempt. */
export async function beginDelivery(registry: Registry, delivery: Delivery) {
  const now = new Date().toISOString();
  const rest = delivery.happenings.slice(PER_MESSAGE);
  if (rest.length > 0) await registry.put("delivery", { ...delivery, id: newDeliveryId(), happenings: rest });
  const begun = {
    ...delivery,
    happenings: delivery.happenings.slice(0, PER_MESSAGE),
    more: rest.length > 0 ? {} : delivery.more,
    tried: { firstAt: now, failures: 0, dueAt: now },
  };
  await registry.put("delivery", begun);
  return begun;
}
