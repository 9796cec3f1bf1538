import { computed, effect, untracked } from "@preact/signals";
import { viewportBox } from "../../anchor/tree.ts";
import { captureScreenshot } from "../../capture/screenshot.ts";
import { isChange, suggestsChange } from "../../review/suggestion/changes.ts";
import { whileAttaching } from "../composer/attach.ts";
import { hasBox } from "../pick/elements.ts";
import { painted } from "../state/compose.ts";
import { type CommentDraft, drafts, latestDraft, newPicture, updateDraft } from "../state/drafts.ts";
import { tool } from "../state/view.ts";
import { writtenHere } from "./edits.ts";
import { elementOf, partsOf } from "./parts.ts";
import { photographed, previewed, unshown } from "./preview.ts";

/** It would show again whatever the reviewer blurred in the first picture, or removed with it. */
const lacksPicture = (draft: CommentDraft) =>
  suggestsChange(draft) &&
  draft.context.screenshot === "whole" &&
  !draft.withoutSuggestedPicture &&
  draft.pictures.some(({ source }) => source === "capture") &&
  !draft.pictures.some(({ suggested }) => suggested);

const changedParts = (draft: CommentDraft) => partsOf(draft).filter(({ suggestion }) => isChange(suggestion));

/** The draft and the changes to photograph now. Copying the page would slow the editor, so that has to be closed. */
const due = computed(() => {
  const draft = drafts.value.find(({ id }) => id === previewed.value?.id);
  if (!draft || tool.value || !lacksPicture(draft)) return undefined;
  if (changedParts(draft).some(({ id }) => unshown.value.includes(id))) return undefined;
  const suggested = JSON.stringify(draft.suggestions);
  if (!writtenHere.has(draft.id)) writtenHere.set(draft.id, suggested);
  // The tab in which they are being changed takes the picture.
  return writtenHere.get(draft.id) === suggested ? draft.id + suggested : undefined;
});

async function take(draft: CommentDraft, signal: AbortSignal) {
  await painted();
  if (signal.aborted) return;
  const element = changedParts(draft)
    .map(elementOf)
    .find((each) => each && hasBox(each));
  const box = element ? viewportBox(element) : draft.context.box;
  const shot = await captureScreenshot({ element, signal });
  const latest = latestDraft(draft.id);
  if (signal.aborted || "reason" in shot || !latest || !lacksPicture(latest)) return;
  const picture = { ...newPicture(shot.blob, "offered"), suggested: { box } };
  updateDraft(draft.id, { pictures: latest.pictures.toSpliced(1, 0, picture) });
}

/** Keeps a picture of the page as suggested in the draft that the page shows. */
export function photographSuggestions(): void {
  effect(() => {
    if (!due.value) return;
    const draft = previewed.peek() as CommentDraft;
    const controller = new AbortController();
    const { signal } = controller;
    function end() {
      controller.abort();
      photographed.value = undefined;
    }
    untracked(() => {
      photographed.value = draft.id;
      whileAttaching(draft.id, () => take(draft, signal)).finally(() => signal.aborted || end());
    });
    return end;
  });
}
