import { isWebKit } from "./engine.ts";
import { svgAddress, tag, XHTML_NAMESPACE } from "./markup.ts";

// An SVG counts as decoded before all the images in it can be drawn, and no event tells when they can.

const PIXELS_IN_CSS = /(?<=url\(&#34;)data:image\/\w+;base64,[\w+/=]+/g;
const LOOK_EVERY_MS = 10;
const MAX_LOOKS = 500;
/** Below the page, and far enough that no smoothing carries it into the picture. */
const WITNESS_GAP_PX = 4;

/**
 * WebKit leaves a large background out while it decodes it. It decodes an `<image>` at once, and keeps the pixels. So
 * each is first drawn as one, hidden behind the page.
 */
const decodedFirst = (markup: string) =>
  [...new Set(markup.match(PIXELS_IN_CSS))].map((href) => tag("image", { href, width: 1, height: 1 })).join("");

/**
 * The copy as an image that is ready to be drawn. It is a little higher than `height`. Firefox loads the SVGs in it late
 * and in order, so one more is put last, as a witness: when that shows, all do.
 */
export async function imageOf(markup: string, width: number, height: number): Promise<HTMLImageElement> {
  // One that the browser has seen before might show at once.
  const pixel = svgAddress(1, 1, tag("rect", { id: Math.random(), width: 1, height: 1 }));
  // In WebKit a mask is an image inside an SVG, which is asked for later still. So the witness is as deep.
  const shown = isWebKit() ? svgAddress(1, 1, tag("image", { href: pixel, width: 1, height: 1 })) : pixel;
  const y = height + WITNESS_GAP_PX;
  const witness = tag("div", { xmlns: XHTML_NAMESPACE, style: `height:1px;background:url("${shown}")` });
  const image = new Image();
  const before = isWebKit() ? decodedFirst(markup) : "";
  image.src = svgAddress(width, y + 1, before + markup + tag("foreignObject", { y, width: 1, height: 1 }, witness));
  await image.decode();
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (let looks = 0; pen && looks < MAX_LOOKS && markup.includes("data:image/svg"); looks++) {
    pen.drawImage(image, 0, -y);
    if (pen.getImageData(0, 0, 1, 1).data[3]) break;
    await new Promise((again) => setTimeout(again, LOOK_EVERY_MS));
  }
  return image;
}
