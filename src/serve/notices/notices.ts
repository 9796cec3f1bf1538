import { setMaxListeners } from "node:events";
import type { Store } from "../../stores/store.ts";
import { HOUR_MS, isLive } from "../access/credentials.ts";
import type { Project, Registry } from "../storage/registry.ts";
import type { SendFailure } from "./attempt.ts";
import { burstCollector } from "./collector.ts";
import { type Letter, sendMail } from "./email/smtp.ts";
import type { NoticeDestination } from "./entries.ts";
import { withoutNotices } from "./imports.ts";
import { inboxUrl } from "./news.ts";
import { noteOutcome, outcomeOf } from "./outcomes.ts";
import { type NoticeParts, warnUnread } from "./parts.ts";
import { post } from "./post.ts";
import { newDeliveryId } from "./queue.ts";
import { redateLate } from "./redated.ts";
import { queueSender } from "./sender.ts";
import { slackMessage } from "./slack.ts";
import { webhookMessage } from "./webhook.ts";

/** A tick only compares times in memory. */
const TICK_MS = 100;
/** How long a server that is stopping waits for answers. What it cuts off is sent again by the next. */
const GRACE_MS = 1_500;

/** Tells people what happens in reviews. */
export interface Notices {
  /** The same store, with people told of its changes. */
  follow(project: Project, store: Store): Store;
  /** Sends a message at once, past the queue. If it arrives, what waits is tried again too. */
  sendTest(destination: NoticeDestination): Promise<SendFailure | undefined>;
  /** Sends a mail at once, for somebody who is waiting for it. */
  sendMail(letter: Letter): Promise<SendFailure | undefined>;
  /** `origin` is where links lead on a server without a public address. */
  start(origin: string): void;
  /** Call it once `stopping` is aborted. */
  stop(): Promise<void>;
}

function testMessage({ kind, project }: NoticeDestination, origin: string): string {
  const url = inboxUrl(origin, project);
  if (kind === "webhook") return webhookMessage({ project, items: [], more: {}, inboxUrl: url }, "test");
  return slackMessage({ headline: `${project}: a test from Maple`, lines: [], rest: { label: "Open the inbox", url } });
}

async function sweep(registry: Registry): Promise<void> {
  for (const kind of ["subscription", "confirmation", "redated"] as const) {
    for (const entry of await registry.list(kind)) if (!isLive(entry)) await registry.remove(kind, entry.id);
  }
}

export function openNotices(server: Omit<NoticeParts, "origin" | "stopped">): Notices {
  const { settings, storage, log } = server;
  const { registry } = storage;
  const stopped = new AbortController();
  setMaxListeners(0, stopped.signal);
  let listening = "";
  const origin = () => settings.publicOrigin ?? listening;
  const parts: NoticeParts = { ...server, origin, stopped: stopped.signal };
  const sender = queueSender(parts);
  const collector = burstCollector(parts, sender.wake);
  const timers: NodeJS.Timeout[] = [];

  return {
    follow: (project, store) => ({
      ...withoutNotices(registry, project, store),
      async apply(branch, changes) {
        const saved = await store.apply(branch, changes);
        await redateLate(registry, project, changes, saved.comments).catch(warnUnread(parts, { project: project.id }));
        collector.flag(project.id, branch);
        return saved;
      },
    }),

    async sendTest(destination) {
      const failure = await post(parts, destination, newDeliveryId(), testMessage(destination, origin()));
      await noteOutcome(registry, destination, outcomeOf(failure));
      if (!failure) sender.hurry(destination.id);
      return failure;
    },

    sendMail: (letter) => sendMail(parts, letter),

    start(address) {
      listening = address;
      timers.push(
        setInterval(collector.tick, TICK_MS),
        setInterval(sender.tick, TICK_MS),
        setInterval(() => sweep(registry).catch((error) => log("warn", "sweep_failed", { error })), HOUR_MS),
      );
    },

    async stop() {
      for (const timer of timers) clearInterval(timer);
      const grace = setTimeout(() => stopped.abort(), GRACE_MS);
      await Promise.all([collector.idle(), sender.idle()]);
      clearTimeout(grace);
      stopped.abort();
    },
  };
}
