import { batch, computed, signal } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { awaitsAnswer } from "../../review/filters.ts";
import { call, loadSession, me, type RouteError, trouble } from "./session.ts";
import { notify, openThread } from "./view.ts";

/** The branch's comments, oldest first. Undefined until they have been read. */
export const comments = signal<Comment[]>();
export const commentsById = computed(() => new Map(comments.value?.map((comment) => [comment.id, comment])));
export const numbers = computed(() => new Map(comments.value?.map(({ id }, index) => [id, index + 1])));
/** Rises with every read, for views of things other than comments that may have changed too. */
export const reads = signal(0);

const STATES = {
  open: "Open",
  asking: "Question",
  resolved: "Resolved",
  needs_reverify: "Not fixed",
  orphaned: "Element gone",
};

/** The status as the reviewer sees it: its class name and its words. */
export function stateOf(comment: Comment): [keyof typeof STATES, string] {
  const state = comment.status !== "resolved" && awaitsAnswer(comment) ? "asking" : comment.status;
  return [state, STATES[state]];
}

// Each read and write takes a number, so that a slow answer never replaces a newer one.
let started = 0;
let shown = 0;

function show(list: Comment[]) {
  const time = (comment: Comment) => Date.parse(comment.createdAt ?? "") || 0;
  const sorted = list.filter(({ withdrawn }) => !withdrawn).sort((a, b) => time(a) - time(b));
  if (JSON.stringify(sorted) !== JSON.stringify(comments.peek())) comments.value = sorted;
}

function tellNews(before: Comment[], after: Comment[]) {
  for (const comment of after) {
    const old = before.find(({ id }) => id === comment.id);
    const reply = comment.replies?.slice(old?.replies?.length).at(-1);
    const replied = reply && (reply.author.agent || reply.author.id !== me.peek()?.user?.id);
    const resolved = comment.status === "resolved" && old?.status !== "resolved";
    if (!old || !(resolved || replied)) continue;
    const name = `Comment ${numbers.peek().get(comment.id)}`;
    const news = resolved ? "was resolved" : reply?.needsAnswer ? "has a question for you" : "has a new reply";
    notify(`${name} ${news}`, { label: "View", run: () => openThread(comment.id) });
  }
}

export async function refresh(): Promise<number> {
  const turn = ++started;
  try {
    const [answer] = await Promise.all([
      call<{ comments: Comment[] }>("GET", "/comments"),
      me.peek() && !trouble.peek() ? undefined : loadSession(),
    ]);
    batch(() => {
      trouble.value = undefined;
      if (turn < shown) return;
      shown = turn;
      const before = comments.peek() ?? [];
      show(answer.comments);
      tellNews(before, comments.peek() ?? []);
      reads.value++;
    });
    return 200;
  } catch (caught) {
    const error = caught as RouteError;
    if (turn > shown && trouble.peek()?.message !== error.message) trouble.value = error;
    return error.status;
  }
}

/** Shows what the route answered to a write, without waiting for the next read. */
export function accept(...changed: Comment[]): void {
  shown = ++started;
  const all = new Map([...(comments.peek() ?? []), ...changed].map((comment) => [comment.id, comment]));
  show([...all.values()]);
  // A read that this overtook may have held somebody else's news.
  refresh();
}

export async function change(id: string, method: string, body?: object, path = ""): Promise<Comment> {
  const comment = await call<Comment>(method, `/comments/${encodeURIComponent(id)}${path}`, body);
  accept(comment);
  return comment;
}
