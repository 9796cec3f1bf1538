import { batch } from "@preact/signals";
import { captureContext } from "../../capture/context.ts";
import { screenWords } from "../../capture/screen-words.ts";
import { captureScreenshot } from "../../capture/screenshot.ts";
import { typedInTab } from "../../capture/typed.ts";
import type { CommentContext } from "../../review/context.ts";
import type { Deployment } from "../../review/wire.ts";
import { holdHoverHere } from "../pick/still.ts";
import type { PickTarget } from "../pick/target.ts";
import { found, seedPlace } from "../pins/places.ts";
import { notePageAtPick } from "./at-pick.ts";
import { refresh } from "./comments.ts";
import { addDraft, blobs, closeComposer, draftOf, latestDraft, newPicture, updateDraft } from "./drafts.ts";
import { keepPicture } from "./kept-pictures.ts";
import { newId } from "./new-id.ts";
import { storybook } from "./page.ts";
import { call } from "./request.ts";
import { deployment, me, reviewedBranch } from "./session.ts";
import { shell } from "./shell.ts";
import { openThread } from "./view.ts";

export const NO_MEDIA = "This preview has nowhere to keep pictures.";

/** Screenshots being taken, by draft. */
export const captures = new Map<string, { done: Promise<void>; cancel(): void }>();

/** Moves to a wider element that are under way, by draft. A draft is sent only after its own. */
export const widening = new Map<string, Promise<void>>();

/** Resolves once the browser has drawn its next frame. */
export const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export function capture(id: string, { element, box }: PickTarget): void {
  const controller = new AbortController();
  async function take() {
    // Copying the page holds the main thread, so the composer is painted first.
    await painted();
    const words = new Blob([JSON.stringify(screenWords())]);
    blobs.set(id, words);
    if (draftOf(id)?.body.trim()) keepPicture(id, words);
    const shot = await captureScreenshot({ element, box, signal: controller.signal });
    if (controller.signal.aborted) return;
    captures.delete(id);
    const draft = latestDraft(id);
    if (!draft) return;
    if ("reason" in shot) return updateDraft(id, { capturing: false, noPicture: shot.reason });
    // A quick pick comes before the route has said whether it keeps pictures.
    if (me.peek()?.media === false) return updateDraft(id, { capturing: false, noPicture: NO_MEDIA });
    const pictures = [newPicture(shot.blob, "capture"), ...draft.pictures];
    const context = { ...draft.context, hatched: shot.hatched.length ? shot.hatched : undefined };
    updateDraft(id, { capturing: false, noPicture: undefined, pictures, context });
  }
  captures.set(id, { done: take(), cancel: () => controller.abort() });
}

/** The latest check of a draft's branch, which the draft waits for before it is sent. */
export let branchChecked = Promise.resolve();

/** The news of a `git switch` takes a moment to reach a tab, and a comment may be begun before it has. */
async function checkBranch(id: string): Promise<void> {
  const served = await call<Deployment>("GET", "/context").catch(() => undefined);
  if (!served?.branch || served.branch === draftOf(id)?.branch) return;
  deployment.value = served;
  updateDraft(id, { branch: served.branch });
  refresh();
}

export function contextAt(element?: Element): CommentContext {
  const context = captureContext(shell.recorder, element);
  return storybook?.asStory(context, shell.recorder, element) ?? context;
}

/** Opens the composer on what was picked, and gives the draft's id. */
export function compose(target: PickTarget, { wantsScreenshot = true } = {}): string {
  const id = newId();
  const hasMedia = me.peek()?.media !== false;
  const capturing = wantsScreenshot && hasMedia;
  const branch = reviewedBranch();
  notePageAtPick(id);
  holdHoverHere();
  seedPlace(id, target);
  const context = { ...contextAt(found.get(id)?.element), screenshot: "whole" };
  batch(() => {
    closeComposer();
    openThread(undefined);
    addDraft({ id, branch, commit: shell.commit, body: "", anchor: target.anchor, context, pictures: [], open: true });
    updateDraft(id, { typed: typedInTab(shell.recorder), capturing, noPicture: hasMedia ? undefined : NO_MEDIA });
  });
  if (!shell.branch) branchChecked = checkBranch(id);
  if (capturing) capture(id, target);
  return id;
}
