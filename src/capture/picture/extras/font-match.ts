const TRIAL_FAMILY = "maple-trial";
const SAMPLE_PX = 24;
const SAMPLE_WIDTH_PX = 1_200;

type Descriptors = Pick<FontFace, "weight" | "style" | "stretch" | "unicodeRange">;

export const descriptorsOf = ({ weight, style, stretch, unicodeRange }: FontFace): Descriptors => ({
  weight,
  style,
  stretch,
  unicodeRange,
});

export const unquoted = (family: string) => family.replace(/["']/g, "").trim();

/** The characters of a text that a face is meant for. */
export function inRangeOf({ unicodeRange }: FontFace, text: string): string {
  const ranges = unicodeRange.split(",").map((range) => {
    const [first = "", last = first] = range.trim().slice("U+".length).split("-");
    return [first.replaceAll("?", "0"), last.replaceAll("?", "f")].map((digits) => Number.parseInt(digits, 16));
  });
  const isInRange = (code = 0) => ranges.some(([first = 0, last = 0]) => code >= first && code <= last);
  return [...text].filter((character) => isInRange(character.codePointAt(0))).join("");
}

/** How a text looks in a family, at the weight and slant of a face. */
function lookOf(page: Document, family: string, { weight, style }: FontFace, text: string): string {
  const canvas = Object.assign(page.createElement("canvas"), { width: SAMPLE_WIDTH_PX, height: 2 * SAMPLE_PX });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  // A variable font gives a range for each.
  const first = (descriptor: string) => descriptor.split(" ")[0]?.replace("auto", "normal");
  // A face may be the very font that the system falls back on, but not two of them.
  const widths = ["monospace", "serif"].map((fallback) => {
    pen.font = `${first(style)} ${first(weight)} ${SAMPLE_PX}px "${family}", ${fallback}`;
    pen.fillText(text, 0, 1.5 * SAMPLE_PX);
    return pen.measureText(text).width;
  });
  return widths + canvas.toDataURL();
}

/** Whether a face has a glyph for any of the text. */
export const drawsAny = (page: Document, face: FontFace, text: string) =>
  lookOf(page, unquoted(face.family), face, text) !== lookOf(page, TRIAL_FAMILY, face, text);

/** Whether a file draws the text just as a face of the page does. It is among the page's fonts only during this task. */
export async function drawsAlike(page: Document, face: FontFace, file: Blob, text: string): Promise<boolean> {
  const trial = new FontFace(TRIAL_FAMILY, await file.arrayBuffer(), descriptorsOf(face));
  try {
    page.fonts.add(await trial.load());
    return lookOf(page, TRIAL_FAMILY, face, text) === lookOf(page, unquoted(face.family), face, text);
  } catch {
    return false;
  } finally {
    page.fonts.delete(trial);
  }
}
