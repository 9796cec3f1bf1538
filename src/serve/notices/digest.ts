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

const counted = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const HEADLINES: Record<Topic, (count: number) => string> = {
  "comment.created": (count) => counted(count, "new comment"),
  "agent.asked": (count) => `${counted(count, "question")} from an agent`,
  "comment.resolved": (count) => `${counted(count, "comment")} resolved`,
  "review.resolved": (count) => (count === 1 ? "1 review all resolved" : `${counted(count, "review")} all resolved`),
};

function nameOf(author: Author | undefined): string {
  if (!author) return "Somebody";
  const role = author.agent ? " (agent)" : author.provenance === "guest" && " (guest)";
  return oneLine(author.name, 60) + (role || "");
}

function lineOf({ happening: { topic, branch, pullRequest }, author, words, comment, url }: NewsItem): DigestLine {
  const place = oneLine(branch, 80) + (pullRequest ? ` (pull request ${pullRequest})` : "");
  const sentences: Record<Topic, string> = {
    "comment.created": `${nameOf(author)} commented on ${place}`,
    "agent.asked": `${nameOf(author)} asks on ${place}`,
    "comment.resolved": `${nameOf(author)} resolved it on ${place}`,
    "review.resolved": `No comment is open on ${place}`,
  };
  // A resolve's note means little without what was asked for.
  const asked = topic === "comment.resolved" && `“${oneLine(comment?.body ?? "", 120)}”`;
  return {
    label: comment ? `Comment ${comment.number ?? ""}`.trim() : "All resolved",
    url,
    sentence: sentences[topic],
    words: oneLine(asked ? `${asked}${words && ` → ${words}`}` : words, MAX_WORDS_CHARS),
  };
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
    headline: `${project}: ${counts.join(", ")}`,
    lines: shown.map(lineOf),
    rest: left > 0 ? { label: `and ${left.toLocaleString("en")} more`, url: inboxUrl } : undefined,
  };
}
