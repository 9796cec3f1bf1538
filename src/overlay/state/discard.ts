import { load, save } from "../launcher/storage.ts";
import { inheritPlace } from "../pins/places.ts";
import { captures } from "./compose.ts";
import {
  addDraft,
  blobKeys,
  blobOf,
  blobs,
  type CommentDraft,
  hasWork,
  latestDraft,
  openDraft,
  removeDraft,
  updateDraft,
} from "./drafts.ts";
import { newId } from "./new-id.ts";
import { withdrawUploads } from "./uploads.ts";
import { notify } from "./view.ts";

/** When each draft was discarded that may have arrived all the same. That may show only after a reload, so it is stored. */
export type Discarded = Record<string, number>;
/** This page's own, for where storage is blocked. */
export const discardedHere: Discarded = {};

/** A draft as it was before any send: its pictures go up again. */
export const unsent = ({ pictures }: CommentDraft) => ({
  pictures: pictures.map(({ attachment, uploadedAtMs, ...picture }) => picture),
  uploaded: [],
  attempt: undefined,
});

/** Removes a draft. The function that it returns brings the draft back under a new id, and gives that id. */
export function setAside(draft: CommentDraft): () => Promise<string> {
  const kept = Promise.all(blobKeys(draft).map(blobOf));
  captures.get(draft.id)?.cancel();
  removeDraft(draft.id);
  withdrawUploads({ ...draft, pictures: [] });
  return async () => {
    const id = newId();
    const copy = { ...draft, ...unsent(draft), id, open: false, capturing: false };
    const contents = await kept;
    for (const [index, key] of blobKeys(copy).entries()) if (contents[index]) blobs.set(key, contents[index]);
    inheritPlace(id, draft.id);
    addDraft(copy);
    updateDraft(id, {});
    return id;
  };
}

/** Throws a draft away, and offers to undo that if there was work in it. */
export function discard(id: string): void {
  const draft = latestDraft(id);
  if (!draft) return;
  // Its comment is deleted as soon as it shows.
  if (draft.attempt) {
    discardedHere[id] = Date.now();
    save("discarded", { ...load<Discarded>("discarded"), ...discardedHere });
  }
  const bringBack = setAside(draft);
  if (hasWork(draft)) notify("Draft discarded", { label: "Undo", run: () => bringBack().then(openDraft) });
}
