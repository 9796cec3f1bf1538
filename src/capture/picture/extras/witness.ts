import { imageOf } from "../image.ts";
import { SVG_NAMESPACE, tag, XHTML_NAMESPACE } from "../markup.ts";

const LOOK_EVERY_MS = 10;
const MAX_LOOKS = 500;
/** Below the page, and far enough that no smoothing carries it into the picture. */
const WITNESS_GAP_PX = 4;

/**
 * A copy that has images in it, once it is ready to be drawn. WebKit calls an SVG decoded before those have loaded, and
 * tells of none of them. It loads them in order, so one more is put last, as a witness: when that shows, all do.
 */
export async function whenImagesShow(markup: string, width: number, height: number): Promise<HTMLImageElement> {
  // One that the browser has seen before would show at once.
  const pixel = tag("svg", { xmlns: SVG_NAMESPACE }, tag("rect", { id: Math.random(), width: 1, height: 1 }));
  const style = `height:1px;background:url("data:image/svg+xml,${encodeURIComponent(pixel)}")`;
  const y = height + WITNESS_GAP_PX;
  const witness = tag("foreignObject", { y, width: 1, height: 1 }, tag("div", { xmlns: XHTML_NAMESPACE, style }));
  const image = await imageOf(markup + witness, width, y + 1);
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (let looks = 0; pen && looks < MAX_LOOKS; looks++) {
    pen.drawImage(image, 0, -y);
    if (pen.getImageData(0, 0, 1, 1).data[3]) return image;
    await new Promise((again) => setTimeout(again, LOOK_EVERY_MS));
  }
  throw new Error("The copy's images did not load.");
}
