import { batch, signal } from "@preact/signals";
import { messageOf } from "../../review/error.ts";
import type { ChangedComment } from "../../review/wire.ts";
import { inheritPlace } from "../pins/places.ts";
import { tellOutlook } from "./agents.ts";
import { accept, change, comments } from "./comments.ts";
import { branchChecked, captures, widening } from "./compose.ts";
import { draftOf, latestDraft, removeDraft, updateDraft } from "./drafts.ts";
import { shareLogin } from "./login.ts";
import { attemptOf, isLike, mustLeaveOut, postBodyOf } from "./post-body.ts";
import { call, needsSignIn } from "./request.ts";
import { isForOtherBranch } from "./session.ts";
import { uploadPictures, withdrawUploads } from "./uploads.ts";
import { announce, askToSignIn, notify } from "./view.ts";

const CAPTURE_WAIT_MS = 10_000;

export const sending = signal<string[]>([]);
/** The last send that failed, until it is tried again. */
export const failure = signal<{ ids: string[]; message: string }>();

export async function finishCapture(id: string): Promise<void> {
  const capture = captures.get(id);
  if (!capture) return;
  await Promise.race([capture.done, new Promise((resolve) => setTimeout(resolve, CAPTURE_WAIT_MS))]);
  if (!draftOf(id)?.capturing) return;
  capture.cancel();
  updateDraft(id, { capturing: false, noPicture: "The page took too long to photograph." });
}

/** Sends one draft, and gives its comment's number and why that has no picture. */
async function post(id: string) {
  await widening.get(id);
  await Promise.all([finishCapture(id), branchChecked]);
  await uploadPictures(id);
  const draft = latestDraft(id);
  if (!draft) return undefined;
  const { pictures, noPicture } = draft;
  const posted = await postBodyOf(draft, await mustLeaveOut(draft.typed));
  const { body, attachments = [] } = posted;
  // The route keeps the words of the first send that reaches it.
  const hasArrived = comments.peek()?.some((each) => isLike(each, draft.attempt?.body ?? ""));
  if (!hasArrived) updateDraft(id, { attempt: attemptOf(draft) });
  let { remains, ...comment } = await call<ChangedComment>("POST", "/comments", posted);
  withdrawUploads(draft);
  shareLogin(comment.id);
  // The route answers with other words if an earlier try reached it, and the draft has been edited since.
  if (comment.body !== body && !comment.withdrawn) {
    comment = { ...comment, ...(await change(comment.id, "PATCH", { body })) };
  }
  const elsewhere = isForOtherBranch(draft) && draft.branch;
  batch(() => {
    inheritPlace(comment.id, id);
    removeDraft(id);
    if (!elsewhere) accept(comment);
  });
  const hasAllPictures = attachments.length > 0 && attachments.length === pictures.length;
  return { number: comment.number, elsewhere, noPicture: hasAllPictures ? undefined : noPicture, remains };
}

/** Sends drafts, oldest first. One that fails stays a draft, and sending it again cannot double it. */
export async function send(wanted: string[]): Promise<void> {
  const ids = wanted.filter((id) => draftOf(id)?.body.trim() && !sending.peek().includes(id));
  if (!ids.length) return;
  failure.value = undefined;
  sending.value = [...sending.peek(), ...ids];
  announce("Sending");
  try {
    const sent = [];
    for (const id of ids) sent.push(await post(id));
    const [first] = sent;
    const name = `Comment ${first?.number ?? ""}${first?.elsewhere ? ` on ${first.elsewhere}` : ""}`;
    const what = ids.length > 1 ? `${ids.length} comments` : name;
    const why = sent.find((one) => one?.noPicture)?.noPicture;
    const remains = sent.find((one) => one?.remains)?.remains;
    if (remains) notify(`${what} sent, in place of the first try. ${remains}`);
    else notify(why ? `${what} sent without a picture. ${why}` : `${what} sent`);
    if (!first?.elsewhere) tellOutlook();
  } catch (error) {
    const cause = needsSignIn(error) ? "You are not signed in." : messageOf(error);
    failure.value = { ids, message: `Not sent. ${cause} Your draft is kept.` };
    if (needsSignIn(error)) askToSignIn(() => send(ids));
  } finally {
    sending.value = sending.peek().filter((id) => !ids.includes(id));
  }
}
