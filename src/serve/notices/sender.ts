import type { Lease } from "../../stores/postgres/lease.ts";
import { DAY_MS, fromNow } from "../access/credentials.ts";
import type { Project } from "../storage/registry.ts";
import type { SendFailure } from "./attempt.ts";
import { digestOf } from "./digest.ts";
import { mailNews } from "./email/mail-news.ts";
import type { Delivery, Recipient } from "./entries.ts";
import { newsOf } from "./news.ts";
import { noteOutcome, outcomeOf } from "./outcomes.ts";
import { type NoticeParts, warnUnread } from "./parts.ts";
import { post } from "./post.ts";
import { beginDelivery, countMore, nextDelivery } from "./queue.ts";
import { findRecipient } from "./recipients.ts";
import { slackMessage } from "./slack.ts";
import { webhookMessage } from "./webhook.ts";

/** For what another server queued, or was sending when it died. */
const LOOK_MS = 5_000;
const MAX_RETRY_MS = 900_000;
const GIVE_UP_MS = 3 * DAY_MS;

const backOffMs = (failures: number) => Math.min(MAX_RETRY_MS, 500 * 4 ** failures) * (1 - Math.random() / 5);

async function send(parts: NoticeParts, project: Project, recipient: Recipient, delivery: Delivery) {
  if (recipient.kind === "email") return mailNews(parts, project, recipient, delivery);
  const news = await newsOf(parts, project, delivery);
  if (news.items.length + countMore(news) === 0) return "nothing";
  const body = recipient.kind === "slack" ? slackMessage(digestOf(news)) : webhookMessage(news);
  return post(parts, recipient, delivery.id, body);
}

async function attempt(parts: NoticeParts, project: Project, recipient: Recipient, queued: Delivery): Promise<void> {
  const { storage, log, stopped } = parts;
  const { registry } = storage;
  const delivery = queued.tried ? { ...queued, tried: queued.tried } : await beginDelivery(registry, queued);
  const failure = await send(parts, project, recipient, delivery).catch((error): SendFailure => {
    log("warn", "notices_unread", { project: project.id, error });
    return { reason: "The review could not be read from the server's storage." };
  });
  if (failure === "nothing") return registry.remove("delivery", delivery.id);
  if (failure && stopped.aborted) return;

  const { firstAt } = delivery.tried;
  const failures = delivery.tried.failures + 1;
  const isDropped = failure && (failure.isFinal || Date.now() - Date.parse(firstAt) > GIVE_UP_MS);
  const isWanted = await findRecipient(registry, recipient.id);
  const about = { project: project.id, kind: recipient.kind, recipient: recipient.id, delivery: delivery.id };
  if (failure && !isDropped && isWanted) {
    const retryInMs = Math.round(Math.max(backOffMs(failures), failure.retryAfterMs ?? 0));
    await registry.put("delivery", { ...delivery, tried: { firstAt, failures, dueAt: fromNow(retryInMs) } });
    log("warn", "notice_not_sent", { ...about, reason: failure.reason, retryInMs });
  } else {
    await registry.remove("delivery", delivery.id);
    if (failure) log("error", "notice_dropped", { ...about, reason: failure.reason });
    else log("info", "notice_sent", about);
  }
  const dropped = isDropped && { droppedAt: fromNow(0) };
  if (isWanted) await noteOutcome(registry, recipient, { ...outcomeOf(failure), ...dropped });
}

/** Works off the queue. Each recipient has a turn of its own, so one that is slow holds up no other. */
export function queueSender(parts: NoticeParts) {
  const { storage, stopping } = parts;
  const { registry } = storage;
  const running = new Map<string, Promise<void>>();
  const hurried = new Set<string>();
  let looking: Promise<void> | undefined;
  let lookAtMs = 0;

  const dueMs = ({ recipient, tried, notBeforeMs = 0 }: Delivery) =>
    tried && !hurried.has(recipient) ? Date.parse(tried.dueAt) : notBeforeMs;

  async function serve(id: string, queue: Delivery[], lease: Lease): Promise<void> {
    const recipient = await findRecipient(registry, id);
    const project = recipient && (await registry.get("project", recipient.project));
    if (!project) {
      for (const delivery of queue) await registry.remove("delivery", delivery.id);
      return;
    }
    const next = await nextDelivery(registry, recipient);
    const isDue = next && dueMs(next) <= Date.now();
    hurried.delete(id);
    if (isDue && !stopping.aborted && (await lease.isHeld())) await attempt(parts, project, recipient, next);
  }

  async function takeTurn(id: string, queue: Delivery[]): Promise<void> {
    let isServed = false;
    await registry
      .alone(`maple_notices to ${id}`, async (lease) => {
        await serve(id, queue, lease);
        isServed = true;
      })
      .catch(warnUnread(parts, { recipient: id }));
    running.delete(id);
    // More may be waiting behind it.
    if (isServed) lookAtMs = 0;
  }

  async function look(): Promise<void> {
    const queues = new Map<string, Delivery[]>();
    for (const delivery of await registry.list("delivery")) {
      queues.set(delivery.recipient, [...(queues.get(delivery.recipient) ?? []), delivery]);
    }
    for (const id of hurried) if (!queues.has(id)) hurried.delete(id);
    for (const [id, queue] of queues) {
      if (running.has(id) || stopping.aborted) continue;
      const untried = queue.filter(({ tried }) => !tried);
      const next = queue.find(({ tried }) => tried) ?? untried[0];
      const atMs = next ? dueMs(next) : 0;
      if (atMs > Date.now() && untried.length < 2) {
        lookAtMs = Math.min(lookAtMs, atMs);
        continue;
      }
      running.set(id, takeTurn(id, queue));
    }
  }

  return {
    wake() {
      lookAtMs = 0;
    },

    /** Has what waits for a recipient tried at once, whatever its back-off. */
    hurry(id: string) {
      hurried.add(id);
      lookAtMs = 0;
    },

    tick() {
      if (looking || Date.now() < lookAtMs) return;
      lookAtMs = Date.now() + LOOK_MS;
      looking = look()
        .catch(warnUnread(parts))
        .finally(() => {
          looking = undefined;
        });
    },

    async idle() {
      await looking;
      await Promise.all(running.values());
    },
  };
}
