import { batch, signal } from "@preact/signals";
import type { Attachment, Comment } from "../../review/comment.ts";
import { messageOf } from "../../review/error.ts";
import type { PostBody } from "../../review/wire.ts";
import { inheritPlace } from "../pins/places.ts";
import { accept, change, numbers } from "./comments.ts";
import { branchChecked, captures, NO_MEDIA } from "./compose.ts";
import { blobs, draftOf, removeDraft, updateDraft } from "./drafts.ts";
import { shareLogin } from "./login.ts";
import { call, needsSignIn, type RouteError } from "./request.ts";
import { shell } from "./shell.ts";
import { announce, askToSignIn, notify } from "./view.ts";

const CAPTURE_WAIT_MS = 10_000;

export const sending = signal<string[]>([]);
/** The last send that failed, until it is tried again. */
export const failure = signal<{ ids: string[]; message: string }>();

async function finishCapture(id: string) {
  const capture = captures.get(id);
  if (!capture) return;
  await Promise.race([capture.done, new Promise((resolve) => setTimeout(resolve, CAPTURE_WAIT_MS))]);
  if (!draftOf(id)?.capturing) return;
  capture.cancel();
  updateDraft(id, { capturing: false, noPicture: "The page took too long to photograph." });
}

async function upload(id: string) {
  const branch = draftOf(id)?.branch;
  // The picture goes to its comment's branch. The connection itself names the branch if the script's tag has one.
  const path = branch && !shell.branch ? `/media?branch=${encodeURIComponent(branch)}` : "/media";
  for (const picture of draftOf(id)?.pictures ?? []) {
    if (picture.attachment) continue;
    try {
      const stored = await call<Attachment>("POST", path, blobs.get(picture.id));
      const uploaded = { ...picture, attachment: { ...stored, source: picture.source } };
      updateDraft(id, { pictures: draftOf(id)?.pictures.map((old) => (old.id === picture.id ? uploaded : old)) ?? [] });
    } catch (error) {
      // A picture that is refused does not hold back the words. With no answer, both wait for a retry.
      const { status, code, message } = error as RouteError;
      if (!status || status === 401) throw error;
      updateDraft(id, { noPicture: code === "no_media_store" ? NO_MEDIA : message });
    }
  }
}

/** Sends one draft, and gives its comment's id and why that has no picture. */
async function post(id: string) {
  await Promise.all([finishCapture(id), branchChecked]);
  await upload(id);
  const draft = draftOf(id);
  if (!draft) return undefined;
  const { anchor, context, commit, pictures, noPicture } = draft;
  const body = draft.body.trim();
  const attachments = pictures.flatMap(({ attachment }) => attachment ?? []);
  const branch = draft.branch ?? shell.branch;
  const posted: PostBody = { ...(branch && { branch }), draftId: id, commit, body, anchor, context, attachments };
  let comment = await call<Comment>("POST", "/comments", posted);
  shareLogin(comment.id);
  // The route answers with other words if an earlier try reached it, and the draft has been edited since.
  if (comment.body !== body && !comment.withdrawn) {
    comment = { ...comment, ...(await change(comment.id, "PATCH", { body })) };
  }
  batch(() => {
    inheritPlace(comment.id, id);
    removeDraft(id);
    accept(comment);
  });
  const hasAllPictures = attachments.length > 0 && attachments.length === pictures.length;
  return { id: comment.id, noPicture: hasAllPictures ? undefined : noPicture };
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
    const what = ids.length > 1 ? `${ids.length} comments` : `Comment ${numbers.peek().get(sent[0]?.id ?? "") ?? ""}`;
    const why = sent.find((one) => one?.noPicture)?.noPicture;
    notify(why ? `${what} sent without a picture. ${why}` : `${what} sent`);
  } catch (error) {
    const cause = needsSignIn(error) ? "You are not signed in." : messageOf(error);
    failure.value = { ids, message: `Not sent. ${cause} Your draft is kept.` };
    if (needsSignIn(error)) askToSignIn(() => send(ids));
  } finally {
    sending.value = sending.peek().filter((id) => !ids.includes(id));
  }
}
