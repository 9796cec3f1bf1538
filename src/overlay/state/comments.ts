import { batch, computed, signal } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { awaitsAnswer, isAdvice } from "../../review/filters.ts";
import type { CommentsAnswer } from "../../review/wire.ts";
import { agents } from "./agents.ts";
import { call, jsonOf, type RouteError, request } from "./request.ts";
import { followServed, loadSession, me, trouble } from "./session.ts";
import { notify, openThread } from "./view.ts";

/** The branch's comments, oldest first. Undefined until they have been read. */
export const comments = signal<Comment[]>();
/** The open thread's comment, which stays to be found by its id if it is deleted while somebody types there. */
export const openComment = signal<Comment>();
export const commentsById = computed(
  () => new Map([openComment.value ?? [], comments.value ?? []].flat().map((comment) => [comment.id, comment])),
);
/** Rises with every read, for views of things other than comments that may have changed too. */
export const reads = signal(0);

const STATES = {
  open: "Open",
  asking: "Question",
  advice: "Finding",
  resolved: "Resolved",
  needs_reverify: "Not fixed",
  orphaned: "Element gone",
};

/** The status as the reviewer sees it. `state` is also a class name. */
export function stateOf(comment: Comment, isOnPage = false): { state: keyof typeof STATES; label: string } {
  const status = comment.status === "open" && isAdvice(comment) ? "advice" : comment.status;
  const state = awaitsAnswer(comment) ? "asking" : status;
  return { state, label: state === "orphaned" && isOnPage ? "Element back" : STATES[state] };
}

/** Whether a comment is resolved, with no question for the reviewer. */
export const isDone = (comment: Comment | undefined) => comment?.status === "resolved" && !awaitsAnswer(comment);

// Each read and write takes a number, so that a slow answer never replaces a newer one.
let started = 0;
let shown = 0;

function takeTurn(): number {
  started++;
  return started;
}

function show(list: Comment[]) {
  const time = (comment: Comment) => Date.parse(comment.createdAt ?? "") || 0;
  const sorted = list.filter(({ withdrawn }) => !withdrawn).sort((a, b) => time(a) - time(b));
  if (JSON.stringify(sorted) !== JSON.stringify(comments.peek())) comments.value = sorted;
}

function newsOf(old: Comment, comment: Comment): string | undefined {
  if (comment.status === "resolved" && old.status !== "resolved") return "was resolved";
  const newReply = comment.replies?.slice(old.replies?.length).at(-1);
  if (!newReply) return undefined;
  // An agent signs with its developer's id, and that developer may be the reviewer.
  const isOwn = !newReply.author.agent && newReply.author.id === me.peek()?.user?.id;
  if (isOwn) return undefined;
  return newReply.needsAnswer ? "has a question for you" : "has a new reply";
}

function tellNews(before: Comment[], after: Comment[]) {
  for (const comment of after) {
    const old = before.find(({ id }) => id === comment.id);
    const news = old && newsOf(old, comment);
    if (!news) continue;
    notify(`Comment ${comment.number} ${news}`, { label: "View", run: () => openThread(comment.id) });
  }
}

export async function refresh(): Promise<number> {
  const turn = takeTurn();
  try {
    const [response] = await Promise.all([
      request("GET", "/comments"),
      me.peek() && !trouble.peek() ? undefined : loadSession(),
    ]);
    const answer = await jsonOf<CommentsAnswer>(response);
    await followServed(response);
    batch(() => {
      trouble.value = undefined;
      if (turn < shown) return;
      shown = turn;
      const before = comments.peek() ?? [];
      show(answer.comments);
      if (JSON.stringify(answer.agents) !== JSON.stringify(agents.peek())) agents.value = answer.agents;
      tellNews(before, comments.peek() ?? []);
      reads.value++;
    });
    return 200;
  } catch (caught) {
    const error = caught as RouteError;
    if (turn > shown) {
      if (trouble.peek()?.message !== error.message) trouble.value = error;
      // Whoever may no longer read the review does not go on seeing it.
      if ([401, 403].includes(error.status)) {
        shown = turn;
        comments.value = undefined;
      }
    }
    return error.status;
  }
}

/** Shows what the route answered to a write, without waiting for the next read. */
export function accept(...changed: Comment[]): void {
  shown = takeTurn();
  const all = new Map([...(comments.peek() ?? []), ...changed].map((comment) => [comment.id, comment]));
  show([...all.values()]);
  // Any read still on its way will now be ignored, and it may hold other people's changes, so read again.
  refresh();
}

export async function change(id: string, method: string, body?: object, path = ""): Promise<Comment> {
  const comment = await call<Comment>(method, `/comments/${encodeURIComponent(id)}${path}`, body);
  accept(comment);
  return comment;
}
