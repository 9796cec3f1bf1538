import { batch, signal } from "@preact/signals";
import { messageOf } from "../../review/error.ts";
import { suggestsChange } from "../../review/suggestion/changes.ts";
import { NO_ANSWER } from "../launcher/shell.ts";
import { inheritPlace } from "../pins/places.ts";
import { tellOutlook } from "./agents.ts";
import { accept, refresh } from "./comments.ts";
import { branchChecked, captures, NO_MEDIA, widening } from "./compose.ts";
import { setAside } from "./discard.ts";
import { attaching, draftOf, isOwnWork, latestDraft, removeDraft, updateDraft } from "./drafts.ts";
import { resumeDrawings } from "./finished-drawings.ts";
import { shareLogin } from "./login.ts";
import { attemptOf, postDraft } from "./post-body.ts";
import { needsSignIn, type RouteError } from "./request.ts";
import { isForOtherBranch, me, reviewedProject, trouble } from "./session.ts";
import { loadRetry, uploadPictures, whyNoPicture, withdrawUploads } from "./uploads.ts";
import { announce, askToSignIn, notify } from "./view.ts";

const CAPTURE_WAIT_MS = 10_000;

export const sending = signal<string[]>([]);
/** Why each draft's last send failed, until it is tried again. */
export const failures = signal<Record<string, string | undefined>>({});

export function setFailure(id: string, message?: string): void {
  failures.value = { ...failures.peek(), [id]: message };
}

export async function finishCapture(id: string): Promise<void> {
  const capture = captures.get(id);
  if (!capture) return;
  await Promise.race([capture.done, new Promise((resolve) => setTimeout(resolve, CAPTURE_WAIT_MS))]);
  if (!draftOf(id)?.capturing) return;
  capture.cancel();
  updateDraft(id, { capturing: false, noPicture: "The page took too long to photograph." });
}

/** A screenshot can be ready before the route has said that it keeps no pictures. The reviewer's own work stays. */
function dropUnwantedScreenshot(id: string) {
  const pictures = latestDraft(id)?.pictures;
  if (me.peek()?.media !== false || !pictures?.length || pictures.some(isOwnWork)) return;
  updateDraft(id, { pictures: [], noPicture: NO_MEDIA });
}

interface Sent {
  number: number | undefined;
  /** Its branch, if that is not the one under review. */
  elsewhere: string | false | undefined;
  /** Why it has no picture. */
  noPicture: string | false | undefined;
  remains: string | undefined;
}

/**
 * Sends one draft, again and again until the route has what the draft holds: it may be changed on its way, here or in
 * another tab. Gives nothing if the draft was discarded meanwhile, or sent from there.
 */
async function post(id: string): Promise<Sent | undefined> {
  for (let failed = 0; latestDraft(id); ) {
    await widening.get(id);
    await resumeDrawings();
    await Promise.all([finishCapture(id), branchChecked, attaching.get(id)]);
    const ready = latestDraft(id);
    if (ready && !ready.body.trim() && !suggestsChange(ready)) throw new Error("It has no words yet.");
    // It was taken up before the page knew its project.
    const project = reviewedProject();
    if (project && ready?.project && ready.project !== project) throw new Error(`It is for ${ready.project}.`);
    dropUnwantedScreenshot(id);
    await uploadPictures(id);
    const posted = await postDraft(id).catch(async (error: RouteError) =>
      (await loadRetry(error)).beforeNextPost(error, failed++),
    );
    await attaching.get(id);
    const draft = latestDraft(id);
    if (!posted || !draft || attemptOf(draft).version !== posted.version) continue;
    const { remains, ...comment } = posted.answer;
    // The reviewer deleted the comment of an earlier try, whose id cannot be used again.
    if (comment.withdrawn) return post(await setAside(draft)());
    withdrawUploads(draft);
    shareLogin(comment.id);
    const elsewhere = isForOtherBranch(draft) && draft.branch;
    batch(() => {
      inheritPlace(comment.id, id);
      removeDraft(id);
      if (!elsewhere) accept(comment);
    });
    return { number: comment.number, elsewhere, noPicture: whyNoPicture(draft), remains };
  }
  return undefined;
}

/** Sends drafts, oldest first. One that fails stays a draft and holds back no other. Sending it again cannot double it. */
export async function send(wanted: string[]): Promise<void> {
  const ids = wanted.filter((id) => !sending.peek().includes(id));
  if (!ids.length) return;
  sending.value = [...sending.peek(), ...ids];
  announce("Sending");
  for (const id of ids) setFailure(id);
  const sent = [];
  let mustSignIn = false;
  for (const id of ids) {
    try {
      const one = await post(id);
      if (one) sent.push(one);
    } catch (error) {
      // The notices then say so at once, and load no code until the route answers again.
      if ((error as RouteError).status === NO_ANSWER) trouble.value = error as RouteError;
      mustSignIn ||= needsSignIn(error);
      setFailure(
        id,
        `Not sent. ${needsSignIn(error) ? "You are not signed in." : messageOf(error)} Your draft is kept.`,
      );
      // This shows whether the draft arrived all the same, and whether the route is down.
      refresh();
    }
    sending.value = sending.peek().filter((other) => other !== id);
  }
  if (mustSignIn) askToSignIn(() => send(ids), ids);
  const [first] = sent;
  if (!first) return;
  const name = `Comment ${first.number ?? ""}${first.elsewhere ? ` on ${first.elsewhere}` : ""}`;
  const what = sent.length > 1 ? `${sent.length} comments` : name;
  const why = sent.find((one) => one.noPicture)?.noPicture;
  const remains = sent.find((one) => one.remains)?.remains;
  if (remains) notify(`${what} sent, in place of the first try. ${remains}`);
  else notify(why ? `${what} sent without a picture. ${why}` : `${what} sent`);
  if (!first.elsewhere) tellOutlook();
}
