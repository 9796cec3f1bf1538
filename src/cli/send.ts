import type { Answer } from "../agent/answer.ts";
import { findComment } from "../agent/find.ts";
import type { OpenProject } from "../project/open-project.ts";
import type { Author, Comment } from "../review/comment.ts";
import { labelOf } from "../review/describe.ts";
import { FIX_THIS, isAdvice } from "../review/filters.ts";
import { heldKeys } from "../review/held.ts";
import { threadOf } from "../review/history.ts";
import { isTrusted } from "../review/trusted.ts";
import { act } from "../stores/store.ts";
import { nameOf, said } from "./comment-view.ts";

interface HeldWords {
  kind: "comment" | "reply" | "reopening" | "finding";
  author: Author | undefined;
  text: string;
}

interface SentWords extends Pick<Comment, "id" | "number"> {
  sent: HeldWords[];
}

function heldWords(comment: Comment): HeldWords[] {
  const keys = heldKeys(comment);
  const hasKey = (kind: string) => keys.some((key) => key.startsWith(`${kind} `));
  const reopening = threadOf(comment).findLast((entry) => "change" in entry)?.change;
  const words: HeldWords[] = [];
  if (hasKey("words")) {
    const author = isTrusted(comment.author) ? undefined : comment.author;
    words.push({ kind: "comment", author, text: comment.body });
  }
  for (const { id, author, body } of comment.replies ?? []) {
    if (keys.includes(id)) words.push({ kind: "reply", author, text: body });
  }
  if (hasKey("status")) words.push({ kind: "reopening", author: reopening?.by, text: reopening?.note ?? "" });
  return words;
}

/** "Send to agent": lets an agent that Maple starts have the words that are held now, and no later ones. On a check's pin it is "Fix this". */
export async function sendToAgent(project: OpenProject, id: string, branch?: string): Promise<Answer<SentWords>> {
  const { comment } = await findComment(project, id, branch);
  const isFinding = isAdvice(comment) && comment.status !== "resolved";
  const keys = [...heldKeys(comment), ...(isFinding ? [FIX_THIS] : [])];
  if (keys.length > 0) {
    await act(project.store, comment.branch, await project.user(), [{ type: "send", id: comment.id, keys }]);
  }
  const finding: HeldWords[] = isFinding ? [{ kind: "finding", author: comment.author, text: comment.body }] : [];
  const json = { id: comment.id, number: comment.number, sent: [...finding, ...heldWords(comment)] };
  return { json, hints: [] };
}

export function sentPage({ sent, ...comment }: SentWords): string {
  const label = labelOf(comment);
  if (sent.length === 0) return `Nothing in ${label} is held.`;
  const parts = sent.map(({ kind, author, text }) => said(author ? nameOf(author) : "A guest", kind, text));
  return [...parts, `Sent ${label} to the agent.`].join("\n\n");
}
