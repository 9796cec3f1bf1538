import { createHmac, randomBytes } from "node:crypto";
import { sourceOf } from "../../review/describe.ts";
import type { News, NewsItem } from "./news.ts";
import { countMore } from "./queue.ts";

const SECRET_PREFIX = "whsec_";

export const newWebhookSecret = () => SECRET_PREFIX + randomBytes(32).toString("base64");

/** The headers of https://www.standardwebhooks.com. The time is the attempt's, so that a late retry is still taken. */
export function signatureHeaders(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

function eventOf({ happening, author, words, comment, url, held }: NewsItem) {
  const { key, topic, at, branch, pullRequest } = happening;
  const role = author?.provenance === "guest" ? "guest" : "member";
  return {
    id: key,
    type: topic,
    timestamp: at,
    branch,
    pullRequest,
    url,
    held: held.length > 0,
    by: author && { name: author.name, role: author.agent ? "agent" : role },
    comment: comment && {
      id: comment.id,
      number: comment.number,
      status: comment.status,
      body: comment.body,
      source: sourceOf(comment.anchor),
    },
    ...(topic === "comment.replied" && { reply: words }),
    ...(topic === "agent.asked" && { question: words }),
    ...(topic === "comment.resolved" && { note: words || undefined, commit: comment?.resolution?.sha || undefined }),
  };
}

export function webhookMessage(news: News, type: "review.activity" | "test" = "review.activity"): string {
  const timestamp = news.items.at(-1)?.happening.at ?? new Date().toISOString();
  const data = { project: news.project, url: news.inboxUrl, events: news.items.map(eventOf), more: countMore(news) };
  return JSON.stringify({ type, timestamp, data });
}
