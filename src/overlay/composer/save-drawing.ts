import { pngOf } from "../../capture/encoding.ts";
import { blobOf, type DraftPicture, drafts, latestDraft, OTHER_TAB_LAG_MS } from "../state/drafts.ts";
import { fitToDraw } from "../state/fit-picture.ts";
import { inOneTab } from "../state/in-one-tab.ts";
import { notify } from "../state/view.ts";
import { whileAttaching } from "./attach.ts";
import { blurredAreas, paint } from "./marks.ts";
import { changePicture, replacePicture } from "./replace-picture.ts";

/** The pictures whose drawing this tab is saving, or waiting for another tab to save. */
const saving = new Set<string>();

async function paintInto(id: string, picture: DraftPicture) {
  const { marks = [], finished } = picture;
  if (!finished) return;
  const canvas = document.createElement("canvas");
  const bitmap = await fitToDraw((await blobOf(picture.id)) as Blob);
  paint(canvas, bitmap, marks, finished.linePx);
  bitmap.close();
  const blob = await pngOf(canvas);
  if (!blob) throw new Error("The canvas gave no picture.");
  await replacePicture(id, picture, blob, blurredAreas(marks, canvas));
}

/** `pictureNow` gives the picture once this tab has its turn, or nothing if there is no more to do. */
function save(id: string, pictureId: string, pictureNow: () => Promise<DraftPicture | undefined>) {
  saving.add(pictureId);
  whileAttaching(id, async () => {
    try {
      await inOneTab(pictureId, async () => {
        const picture = await pictureNow();
        if (picture) await paintInto(id, picture);
      });
    } catch {
      changePicture(id, pictureId, { finished: undefined });
      notify("The browser could not save the drawing. Press Done again.");
    }
    saving.delete(pictureId);
  });
}

/** Painting takes a moment, in which the tab may close. So that the drawing is finished is stored first. */
export function finishDrawing(id: string, picture: DraftPicture, linePx: number): void {
  const { marks } = picture;
  const finished = { linePx };
  save(id, picture.id, async () => ({ ...picture, finished }));
  changePicture(id, picture.id, { marks, finished });
}

/** Saves the drawings that were finished in another tab or before a reload, unless that tab does it. */
export function saveFinishedDrawings(): void {
  for (const { id, pictures } of drafts.peek()) {
    for (const { id: pictureId, finished } of pictures) {
      if (!finished || saving.has(pictureId)) continue;
      save(id, pictureId, async () => {
        await new Promise((later) => setTimeout(later, OTHER_TAB_LAG_MS));
        return latestDraft(id)?.pictures.find((each) => each.id === pictureId);
      });
    }
  }
}
