import { effect, untracked } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { draftMarkOf } from "../../review/draft-mark.ts";
import { load, save } from "../launcher/storage.ts";
import { change } from "./change.ts";
import { accept, comments, reads } from "./comments.ts";
import { type Discarded, discardedHere } from "./discard.ts";
import { drafts, isBeingDrawnOn, latestDraft } from "./drafts.ts";
import { inOneTab } from "./in-one-tab.ts";
import { attemptOf, postDraft, shortId } from "./post-body.ts";
import { failures, sending, setFailure } from "./send.ts";
import { me } from "./session.ts";
import { shell } from "./shell.ts";
import { uploadPictures } from "./uploads.ts";
import { notify } from "./view.ts";

// A send can arrive although its answer is lost. The comment is then stored while its draft is still here, and what the
// reviewer does to the draft has to reach the comment too.

/** How long a discarded draft's comment is looked for. The reviewer may be offline, or on another branch. */
const LOOK_FOR_MS = 24 * 3_600_000;

const arrivedAs = (id: string) =>
  comments.value?.find((each) => draftMarkOf(each)?.id === shortId(id) && each.author?.id === me.peek()?.user?.id);

/** For each draft, the read of the comments at which it was last acted on, or `Infinity` while that lasts. */
const actedAt = new Map<string, number>();

/** After a failure, the next read of the comments tries again. */
function oncePerRead(id: string, work: () => Promise<unknown>) {
  if ((actedAt.get(id) ?? -1) >= reads.peek()) return;
  actedAt.set(id, Infinity);
  work().then(
    () => {
      actedAt.delete(id);
      shell.refresh();
    },
    () => actedAt.set(id, reads.peek()),
  );
}

/** Sends what has been blurred, attached, removed or dropped since. The words may be half rewritten, so they wait for Send. */
async function amend(id: string): Promise<void> {
  await uploadPictures(id);
  const words = latestDraft(id)?.attempt?.body;
  if (words === undefined || sending.peek().includes(id)) return;
  const posted = await postDraft(id, words);
  if (posted) accept(posted.answer);
}

/** Longer than a request may take. After it, the other tab is taken to be closed. */
const OTHER_TAB_MS = 40_000;
/** The drafts as another tab last left them. That tab sends its own changes, and a write from here could undo one. */
let heard = { stored: "", atMs: 0 };

const isLeftToOtherTab = () =>
  Date.now() - heard.atMs < OTHER_TAB_MS && heard.stored === JSON.stringify(load("drafts"));

function reconcile(id: string) {
  const draft = latestDraft(id);
  const comment = arrivedAs(id);
  if (!draft || !comment || sending.peek().includes(id)) return;
  const { attempt, pictures } = draft;
  const message = `This did arrive, as comment ${comment.number}. Send updates it, and Discard deletes it.`;
  const failure = failures.peek()[id];
  const hasArrived = (draftMarkOf(comment)?.version ?? 0) >= (attempt?.version ?? 0);
  const isCurrent = hasArrived && attempt?.included === attemptOf(draft).included;
  // Why a change has not arrived matters more than that the first try has.
  if (failure !== message && (isCurrent || !failure)) setFailure(id, message);
  if (attempt && !isCurrent && !pictures.some(isBeingDrawnOn) && !isLeftToOtherTab())
    oncePerRead(id, () => inOneTab(id, () => amend(id)));
}

const discarded = () =>
  Object.entries({ ...load<Discarded>("discarded"), ...discardedHere }).filter(
    ([, atMs]) => Date.now() - atMs < LOOK_FOR_MS,
  );

function keepLookingFor(list: [id: string, atMs: number][]) {
  save("discarded", list.length > 0 && Object.fromEntries(list));
}

/** The discarded drafts of which the reviewer has been told that they are not deleted yet. */
const told = new Set<string>();

/** Deletes the comment that a discarded draft became. */
async function takeBack(id: string, comment: Comment) {
  await change(comment.id, "DELETE").catch((error) => {
    if (!told.has(id)) notify(`The discarded draft had arrived, as comment ${comment.number}, and is not deleted yet.`);
    told.add(id);
    throw error;
  });
  delete discardedHere[id];
  keepLookingFor(discarded().filter(([other]) => other !== id));
}

let watching: AbortSignal | undefined;

/** Keeps each draft whose send got no answer in step with the comment that it may have become. */
export function watchLostAnswers(): void {
  if (watching === shell.signal) return;
  watching = shell.signal;
  keepLookingFor(discarded());
  function hear({ key, newValue }: StorageEvent) {
    if (key === "maple:drafts") heard = { stored: newValue ?? "", atMs: Date.now() };
  }
  addEventListener("storage", hear, { signal: shell.signal });
  const stop = effect(() => {
    // This runs again at every read, even one that shows nothing new.
    if (!reads.value) return;
    for (const { id } of drafts.value) {
      // The timer lets the storage event that changed the draft reach the listener above.
      if (!sending.value.includes(id) && arrivedAs(id)) setTimeout(reconcile, 0, id);
    }
    for (const [id] of discarded()) {
      const comment = arrivedAs(id);
      if (comment) untracked(() => oncePerRead(`discarded ${id}`, () => takeBack(id, comment)));
    }
  });
  shell.signal.addEventListener("abort", stop);
}
