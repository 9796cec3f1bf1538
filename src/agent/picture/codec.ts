import { inflateSync } from "node:zlib";
import type { Size } from "../../review/close-up.ts";
import type { Image } from "../../stores/store.ts";
import type { Pixels } from "./resample.ts";
import { sizeOf } from "./size.ts";

/** A 6K screen or a phone's photograph. A few bytes can declare far more, and decoding holds up the whole server. */
const MAX_MEGAPIXELS = 25;
const MAX_SIDE_PX = 32_768;
/** Past this the picture is mostly photographs, which JPEG suits. */
const MAX_PNG_BYTES = 1_500_000;
const JPEG_QUALITY = 90;
const PNG_SIGNATURE_BYTES = 8;

/** pngjs obeys a second header, and inflates an interlaced picture without limit, so the first header binds neither. */
function assertPngKeepsTo({ width, height }: Size, png: Buffer): void {
  const compressed: Buffer[] = [];
  // A chunk is a length, a name, the data and a checksum. All but the data take four bytes.
  for (let at = PNG_SIGNATURE_BYTES; at + 8 <= png.length; at += png.readUInt32BE(at) + 12) {
    const name = png.toString("latin1", at + 4, at + 8);
    if (name === "IHDR" && at > PNG_SIGNATURE_BYTES) throw new Error("it has two headers");
    if (name === "IDAT") compressed.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  // A pixel takes at most eight bytes, and a row's filters less than one more pixel.
  inflateSync(Buffer.concat(compressed), { maxOutputLength: 8 * (width + 1) * height });
}

/** Decodes a PNG or JPEG, or throws the reason why not. */
export async function decode(image: Image): Promise<Pixels> {
  const size = sizeOf(image);
  if (!size) throw new Error("its header is damaged");
  const { width, height } = size;
  if (width * height > MAX_MEGAPIXELS * 1e6 || Math.max(width, height) > MAX_SIDE_PX) {
    throw new Error(`${width}×${height} pixels are too many to scale`);
  }
  if (image.contentType === "image/jpeg") {
    const { default: jpeg } = await import("jpeg-js");
    return jpeg.decode(image.bytes, { useTArray: true, maxResolutionInMP: MAX_MEGAPIXELS });
  }
  const png = Buffer.from(image.bytes);
  assertPngKeepsTo(size, png);
  const { PNG } = await import("pngjs");
  return PNG.sync.read(png);
}

const isOpaque = ({ data }: Pixels) => data.every((value, at) => at % 4 !== 3 || value === 255);

/** In the type asked for, except that a heavy PNG becomes a JPEG where that loses no transparency. */
export async function encode(pixels: Pixels, contentType: Image["contentType"]): Promise<Image> {
  if (contentType === "image/png") {
    const { PNG } = await import("pngjs");
    const { width, height, data } = pixels;
    // One filter (Paeth), since by default pngjs tries all five on every row.
    const bytes = PNG.sync.write(Object.assign(new PNG(), { width, height, data }), { filterType: 4 });
    if (bytes.length <= MAX_PNG_BYTES || !isOpaque(pixels)) return { bytes: new Uint8Array(bytes), contentType };
  }
  const { default: jpeg } = await import("jpeg-js");
  return { bytes: new Uint8Array(jpeg.encode(pixels, JPEG_QUALITY).data), contentType: "image/jpeg" };
}
