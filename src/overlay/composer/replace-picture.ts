import type { Box } from "../../review/anchor.ts";
import { type CommentDraft, latestDraft, newPicture, updateDraft } from "../state/drafts.ts";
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
export async function replacePicture(id: string, pictureId: string, blob: Blob, areas: Box[]): Promise<void> {
  const draft = latestDraft(id);
  const old = draft?.pictures.find((picture) => picture.id === pictureId);
  if (!draft || !old) return;
  const added = old.source === "capture" ? areas.map((area) => inViewport(area, draft)) : [];
  const blurred = [...(draft.blurred ?? []), ...added];
  const { anchor, context } = added.length > 0 ? await withoutBlurred(draft, blurred) : draft;
  const drawn = { ...newPicture(blob, old.source), drawnOn: true };
  const pictures = draft.pictures.map((picture) => (picture === old ? drawn : picture));
  const marked = areas.length > 0 && context.screenshot !== "removed" ? { ...context, screenshot: "blurred" } : context;
  updateDraft(id, { pictures, blurred, anchor, context: marked });
  withdrawUploads({ ...draft, pictures });
}
