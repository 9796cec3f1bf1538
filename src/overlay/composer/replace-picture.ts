import type { Box } from "../../review/anchor.ts";
import { type CommentDraft, type DraftPicture, keepNewPicture, latestDraft, updateDraft } from "../state/drafts.ts";
import { dropPicture } from "../state/kept-pictures.ts";
import { withdrawUploads } from "../state/uploads.ts";
import { withoutBlurred } from "./blurred.ts";

function inViewport({ x, y, width, height }: Box, { context }: CommentDraft): Box {
  const { viewportWidth: across = 0, viewportHeight: down = 0 } = context;
  return { x: x * across, y: y * down, width: width * across, height: height * down };
}

/**
 * Puts a drawing in the place of one of a draft's pictures. `areas` are its blurred parts, in fractions of its size.
 * What they cover of the screenshot is taken out of the rest of the draft too.
 */
export async function replacePicture(id: string, old: DraftPicture, blob: Blob, areas: Box[]): Promise<void> {
  const { id: pictureId, source } = old;
  const drawn = { ...(await keepNewPicture(id, blob, source)), drawnOn: true };
  const draft = latestDraft(id);
  // A picture that was removed meanwhile stays so, and what was blurred in it still leaves the draft.
  if (!draft?.pictures.some((picture) => picture.id === pictureId)) dropPicture(drawn.id);
  if (!draft) return;
  const added = source === "capture" ? areas.map((area) => inViewport(area, draft)) : [];
  const blurred = [...(draft.blurred ?? []), ...added];
  const { anchor, context } = added.length > 0 ? await withoutBlurred(draft, blurred) : draft;
  // A picture may have been attached or uploaded meanwhile.
  const latest = latestDraft(id) ?? draft;
  const pictures = latest.pictures
    .map((picture) => (picture.id === pictureId ? drawn : picture))
    // The picture of the page as suggested shows the same words.
    .filter((picture: DraftPicture) => !(picture.suggested && areas.length > 0));
  const marked = areas.length > 0 && context.screenshot !== "removed" ? { ...context, screenshot: "blurred" } : context;
  updateDraft(id, { pictures, blurred, anchor, context: marked });
  withdrawUploads({ ...latest, pictures });
}

/** A drawing that is under way is kept with its picture, so that it outlasts a reload and reaches other tabs. */
export function changePicture(id: string, pictureId: string, changes: Partial<DraftPicture>): void {
  const pictures = latestDraft(id)?.pictures.map((each) => (each.id === pictureId ? { ...each, ...changes } : each));
  if (pictures) updateDraft(id, { pictures });
}
