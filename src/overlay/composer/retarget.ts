import { viewportBox } from "../../anchor/tree.ts";
import { typedInTab } from "../../capture/typed.ts";
import type { CommentContext } from "../../review/context.ts";
import { elementTarget } from "../pick/target.ts";
import { found, seedPlace } from "../pins/places.ts";
import { capture, captures, contextAt } from "../state/compose.ts";
import { attaching, type CommentDraft, latestDraft, updateDraft } from "../state/drafts.ts";
import { me } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { withdrawUploads } from "../state/uploads.ts";
import { withoutBlurred } from "./blurred.ts";

/** Where the new element is in the screenshot that the draft keeps, which the page may have scrolled away from. */
function placeInOldPicture({ id, context }: CommentDraft, { box }: CommentContext): CommentContext {
  const element = found.get(id)?.element;
  if (!element || !box || !context.box) return {};
  const now = viewportBox(element);
  return {
    scroll: context.scroll,
    box: { ...box, x: box.x + context.box.x - now.x, y: box.y + context.box.y - now.y },
  };
}

/** Moves a draft to another element. Whatever the reviewer has written, drawn, blurred, removed or dropped stays so. */
export async function retarget(id: string, element: Element): Promise<void> {
  await attaching.get(id);
  const draft = latestDraft(id);
  if (!draft) return;
  const { steps, startUrl, screenshot, hatched } = draft.context;
  const isDrawnOn = draft.pictures.some(({ source, drawnOn }) => source === "capture" && drawnOn);
  const retakes = !isDrawnOn && screenshot !== "removed" && me.peek()?.media !== false;
  const target = elementTarget(element);
  const fresh = contextAt(element);
  const ofOldPicture = isDrawnOn && { ...placeInOldPicture(draft, fresh), hatched };
  const context = { ...fresh, ...ofOldPicture, steps, startUrl, screenshot };
  const moved = { anchor: target.anchor, context };
  const described = draft.blurred?.length ? await withoutBlurred({ ...draft, ...moved }, draft.blurred) : moved;
  const pictures = draft.pictures.filter(({ source }) => !retakes || source !== "capture");
  const { here, earlier } = typedInTab(shell.recorder);
  // The draft may come from another tab.
  const typed = {
    here: [...(draft.typed?.here ?? []), ...here],
    earlier: [...new Set([draft.typed?.earlier, earlier])].join(" ").trim(),
  };

  captures.get(id)?.cancel();
  seedPlace(id, { anchor: described.anchor, element });
  updateDraft(id, {
    anchor: described.anchor,
    context: described.context,
    suggestions: undefined,
    pictures,
    typed,
    capturing: retakes,
  });
  withdrawUploads({ ...draft, pictures });
  if (retakes) capture(id, target);
}
