import type { Comment } from "../../review/comment.ts";
import { me } from "./session.ts";
import { notify, openThread } from "./view.ts";

function newsOf(old: Comment, comment: Comment): string | undefined {
  if (comment.status === "resolved" && old.status !== "resolved") return "was resolved";
  const newReply = comment.replies?.slice(old.replies?.length).at(-1);
  if (!newReply) return undefined;
  // An agent signs with its developer's id, and that developer may be the reviewer.
  const isOwn = !newReply.author.agent && newReply.author.id === me.peek()?.user?.id;
  if (isOwn) return undefined;
  return newReply.needsAnswer ? "has a question for you" : "has a new reply";
}

/** Tells the reviewer of resolves and replies that a read has brought. */
export function tellNews(before: Comment[], after: Comment[]) {
  for (const comment of after) {
    const old = before.find(({ id }) => id === comment.id);
    const news = old && newsOf(old, comment);
    if (!news) continue;
    notify(`Comment ${comment.number} ${news}`, { label: "View", run: () => openThread(comment.id) });
  }
}
