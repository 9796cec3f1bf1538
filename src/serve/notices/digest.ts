import type { Author } from "../../review/comment.ts";
import { oneLine } from "../../review/describe.ts";
import type { Topic } from "./entries.ts";
import type { News, NewsItem } from "./news.ts";
import { byTime, byUrgency, countMore } from "./queue.ts";

const MAX_LINES = 10;
const MAX_WORDS_CHARS = 400;

export interface DigestLine {
  /** Maple's own words, so they may be marked up. */
  label: string;
  url: string;
  /** These two hold what reviewers wrote. */
  sentence: string;
  words: string;
}

/** A message for people, which Slack and mail each lay out in their own way. */
export interface Digest {
  /** Holds nothing that a reviewer wrote. */
  headline: string;
  lines: DigestLine[];
  rest?: { label: string; url: string } | undefined;
}

const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

const HEADLINES: Record<Topic, (count: number) => string> = {
  "comment.created": (count) => counted(count, "new comment"),
  "comment.reopened": (count) => `${counted(count, "comment")} reopened`,
  "comment.replied": (count) => counted(count, "reply", "replies"),
  "comment.edited": (count) => `${counted(count, "comment")} edited`,
  "agent.asked": (count) => `${counted(count, "question")} from an agent`,
  "comment.resolved": (count) => `${counted(count, "comment")} resolved`,
  "review.resolved": (count) => `nothing left open in ${counted(count, "review")}`,
};

const WAITS = "A guest’s words wait for a member’s “Send to agent”";

function nameOf(author: Author | undefined): string {
  if (!author) return "Somebody";
  const role = author.agent ? " (agent)" : author.id && author.provenance === "guest" && " (guest)";
  return oneLine(author.name, 60) + (role || "");
}

/** A note or a reopening means little without what was asked for. */
function wordsOf({ happening: { topic }, words, comment }: NewsItem): string {
  if (topic !== "comment.resolved" && topic !== "comment.reopened") return words;
  return `“${oneLine(comment?.body ?? "", 120)}”${words && ` → ${words}`}`;
}

function lineOf(item: NewsItem, index: number, shown: NewsItem[]): DigestLine {
  const { happening, author, comment, url, held } = item;
  const { topic, branch, pullRequest } = happening;
  const place = oneLine(branch, 80) + (pullRequest ? ` (pull request ${pullRequest})` : "");
  const sentences: Record<Topic, string> = {
    "comment.created": `${nameOf(author)} commented on ${place}`,
    "comment.reopened": `${nameOf(author)} reopened it on ${place}`,
    "comment.replied": `${nameOf(author)} replied on ${place}`,
    "comment.edited": `${nameOf(author)} changed its words or its pin on ${place}`,
    "agent.asked": `${nameOf(author)} asks on ${place}`,
    "comment.resolved": `${nameOf(author)} resolved it on ${place}`,
    "review.resolved": `No comment is open on ${place}`,
  };
  // It is said once for a comment, in its last line.
  const isSaidLater = comment && shown.slice(index + 1).some((later) => later.comment?.id === comment.id);
  return {
    label: comment ? `Comment ${comment.number ?? ""}`.trim() : "All resolved",
    url,
    sentence: held.length > 0 && !isSaidLater ? `${sentences[topic]}. ${WAITS}.` : sentences[topic],
    words: oneLine(wordsOf(item), MAX_WORDS_CHARS),
  };
}

/** The events that were only counted were not read, so more may be waiting among them. */
function heldHeadline(news: News): string {
  const { size } = new Set(news.items.flatMap(({ held }) => held));
  if (size === 0) return "";
  return `. ${countMore(news) > 0 ? "At least " : ""}${counted(size, "comment waits", "comments wait")} for “Send to agent”`;
}

export function digestOf(news: News): Digest {
  const { project, items, more, inboxUrl } = news;
  const counts = Object.entries(HEADLINES).flatMap(([topic, wording]) => {
    const count = items.filter(({ happening }) => happening.topic === topic).length + (more[topic as Topic] ?? 0);
    return count > 0 ? wording(count) : [];
  });
  const shown = items
    .toSorted((a, b) => byUrgency(a.happening, b.happening))
    .slice(0, MAX_LINES)
    .sort((a, b) => byTime(a.happening, b.happening));
  const left = items.length - shown.length + countMore(news);
  return {
    headline: `${project}: ${counts.join(", ")}${heldHeadline(news)}`,
    lines: shown.map(lineOf),
    rest: left > 0 ? { label: `and ${left.toLocaleString("en")} more`, url: inboxUrl } : undefined,
  };
}
