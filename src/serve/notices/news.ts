import type { Comment } from "../../review/comment.ts";
import { webPage } from "../../review/hosts.ts";
import { keysToSend } from "../../route/activity.ts";
import { signInFor } from "../access/destination.ts";
import { hasOrigin } from "../access/origins.ts";
import type { BranchReviews } from "../reviews/reviews.ts";
import type { Project } from "../storage/registry.ts";
import type { Delivery, Happening } from "./entries.ts";
import { isAllResolved, type Occurrence, occurrencesOf, resolvedIn } from "./happenings.ts";
import type { NoticeParts } from "./parts.ts";
import { byTime } from "./queue.ts";

/** Slack refuses a text of more than 3,000 characters, links included. */
const MAX_LINK_CHARS = 2_000;

export interface NewsItem extends Occurrence {
  /** Absent for "all resolved". */
  comment?: Comment;
  url: string;
  /** The ids of the comments in which a guest's words wait for a member: this one, or those of a whole review. */
  held: string[];
}

const heldAmong = (comments: Comment[]) => comments.filter((each) => keysToSend(each).length > 0).map(({ id }) => id);

/** What a message says, as it stands at the moment of sending. */
export interface News {
  project: string;
  items: NewsItem[];
  more: Delivery["more"];
  inboxUrl: string;
}

export function inboxUrl(origin: string, project: string, branch?: string, comment?: string): string {
  if (branch === undefined) return `${origin}/inbox/${project}`;
  return `${origin}/inbox/${project}?${new URLSearchParams({ branch, ...(comment && { comment }) })}`;
}

/** The page's address is a browser's word, so only one of the project's own previews is linked. It opens signed in. */
function pinUrl(origin: string, project: Project, { id, branch, context }: Comment): string {
  const page = webPage(context?.url);
  page?.searchParams.set("maple-comment", id);
  const link = page && hasOrigin(project, page.origin) && origin + signInFor({ page, project: project.id, branch });
  return link && link.length <= MAX_LINK_CHARS ? link : inboxUrl(origin, project.id, branch, id);
}

async function itemOf(parts: NoticeParts, project: Project, all: BranchReviews, happening: Happening) {
  const { branch, pullRequest, key } = happening;
  const isIt = ({ id }: Comment) => id === happening.comment;
  const holders = all.parts.filter(({ comments }) => comments.some(isIt));
  const part = holders.find(({ pull }) => pull?.number === pullRequest) ?? holders[0];
  const comment = part?.comments.find(isIt);
  if (happening.topic === "review.resolved") {
    const holds = part && resolvedIn(part).length > 0 && (await isAllResolved(parts.reviews, project, branch, part));
    const url = inboxUrl(parts.origin(), project.id, branch);
    if (!holds || all.unreadable) return undefined;
    return { happening, author: undefined, words: "", url, held: heldAmong(part.comments) };
  }
  if (!comment) return undefined;
  const since = (fromMs: number) => occurrencesOf(comment, fromMs).find((each) => each.happening.key === key);
  // The whole thread is gone through only for what was redated, or no longer holds.
  const found = since(Date.parse(happening.at)) ?? since(0);
  const url = pinUrl(parts.origin(), project, comment);
  return found && { ...found, happening, comment, url, held: heldAmong([comment]) };
}

/** Reads the words for a delivery. What has been deleted or undone since it was queued is left out. */
export async function newsOf(parts: NoticeParts, project: Project, delivery: Delivery): Promise<News> {
  const { happenings } = delivery;
  const more = { ...delivery.more };
  const items: NewsItem[] = [];
  const branches = new Set(happenings.map(({ branch }) => branch));
  for (const branch of branches) {
    const all = await parts.reviews.allOf(project, branch);
    for (const happening of happenings.filter((each) => each.branch === branch)) {
      const item = await itemOf(parts, project, all, happening);
      const { topic } = happening;
      if (item) items.push(item);
      // A review that was damaged since must not hold up the rest, so what happened in it is only counted.
      else if (all.unreadable && topic !== "review.resolved") more[topic] = (more[topic] ?? 0) + 1;
    }
  }
  items.sort((a, b) => byTime(a.happening, b.happening));
  const only = branches.size === 1 ? happenings[0]?.branch : undefined;
  return { project: project.id, items, more, inboxUrl: inboxUrl(parts.origin(), project.id, only) };
}
