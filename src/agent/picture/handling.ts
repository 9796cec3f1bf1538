import { inTurn } from "../../queue/in-turn.ts";
import { closeUpOf, scaledForModel, unscaledForModel } from "./scale.ts";
import { sizeOf } from "./size.ts";

/** The overlay's screenshots are PNGs of up to this size. A JPEG takes several times the memory to decode. */
const MAX_SERVER_PIXELS = 2_000 * 2_000;

/** How much work a process does on pictures for an agent. */
export interface PictureHandling {
  forModel: typeof scaledForModel;
  closeUp: typeof closeUpOf;
  /** A sentence on how to get what an answer lacks, with a space before it, if there is a way. */
  howToSave(what: string): string;
}

export const ON_OWN_MACHINE: PictureHandling = {
  forModel: scaledForModel,
  closeUp: closeUpOf,
  howToSave: (what) => ` \`maple show --out\` saves ${what}.`,
};

/** Scaling a photograph would take hundreds of megabytes, and hold up a whole team for a second. The model does it. */
export const ON_SERVER: PictureHandling = {
  forModel: unscaledForModel,
  async closeUp(screenshot, subject) {
    const size = screenshot.contentType === "image/png" && sizeOf(screenshot);
    if (!size || size.width * size.height > MAX_SERVER_PIXELS) return undefined;
    return inTurn("close-up", () => closeUpOf(screenshot, subject));
  },
  howToSave: () => "",
};
