import { batch, computed, signal } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { awaitsAnswer, isAdvice } from "../../review/filters.ts";
import type { CommentsAnswer } from "../../review/wire.ts";
import { agents } from "./agents.ts";
import { jsonOf, type RouteError, request } from "./request.ts";
import { followServed, loadSession, me, trouble } from "./session.ts";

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
      const after = comments.peek() ?? [];
      if (before.length && after !== before)
        import("./news.ts").then(({ tellNews }) => tellNews(before, after)).catch(() => {});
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
