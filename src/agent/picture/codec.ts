import { inflateSync } from "node:zlib";
import type { Size } from "../../review/close-up.ts";
import type { Image } from "../../stores/store.ts";
import { CHANNELS, type Pixels } from "./resample.ts";
import { sizeOf } from "./size.ts";

/**
 * This is enough for a 6K screen or a phone's photograph.
 * A few bytes can declare far more, and decoding holds up the whole server.
 */
const MAX_MEGAPIXELS = 25;
const MAX_SIDE_PX = 32_768;
/** Past this the picture is mostly photographs, which JPEG suits. */
const MAX_PNG_BYTES = 1_500_000;
const JPEG_QUALITY = 90;
const PNG_SIGNATURE_BYTES = 8;
/** The size of each of a chunk's length, name and checksum. */
const PNG_FIELD_BYTES = 4;
const PNG_MAX_PIXEL_BYTES = 8;
const PNG_PAETH_FILTER = 4;
const OPAQUE = 255;

/** After the signature, a PNG is a row of chunks, each with a length, a name, the data and a checksum. */
function* chunksOf(png: Buffer): Generator<{ name: string; data: Buffer }> {
  let start = PNG_SIGNATURE_BYTES;
  while (start + 2 * PNG_FIELD_BYTES <= png.length) {
    const nameStart = start + PNG_FIELD_BYTES;
    const dataStart = nameStart + PNG_FIELD_BYTES;
    const dataEnd = dataStart + png.readUInt32BE(start);
    yield { name: png.toString("latin1", nameStart, dataStart), data: png.subarray(dataStart, dataEnd) };
    start = dataEnd + PNG_FIELD_BYTES;
  }
}

/**
 * Throws if a PNG holds more than its first header declares. pngjs does not check this: it obeys a second header, and
 * inflates an interlaced picture without limit.
 */
function assertPngKeepsTo({ width, height }: Size, png: Buffer): void {
  const compressed: Buffer[] = [];
  let isFirst = true;
  for (const { name, data } of chunksOf(png)) {
    if (name === "IHDR" && !isFirst) throw new Error("it has two headers");
    if (name === "IDAT") compressed.push(data);
    isFirst = false;
  }
  // The filter bytes of a row take less room than one more pixel.
  inflateSync(Buffer.concat(compressed), { maxOutputLength: PNG_MAX_PIXEL_BYTES * (width + 1) * height });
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

function isOpaque({ data }: Pixels): boolean {
  for (let alphaAt = CHANNELS - 1; alphaAt < data.length; alphaAt += CHANNELS) {
    if (data[alphaAt] !== OPAQUE) return false;
  }
  return true;
}

/** Encodes in the type asked for, except that a heavy PNG becomes a JPEG where that loses no transparency. */
export async function encode(pixels: Pixels, contentType: Image["contentType"]): Promise<Image> {
  if (contentType === "image/png") {
    const { PNG } = await import("pngjs");
    const { width, height, data } = pixels;
    // Naming one filter saves time, since by default pngjs tries all five on every row.
    const bytes = PNG.sync.write(Object.assign(new PNG(), { width, height, data }), { filterType: PNG_PAETH_FILTER });
    if (bytes.length <= MAX_PNG_BYTES || !isOpaque(pixels)) return { bytes: new Uint8Array(bytes), contentType };
  }
  const { default: jpeg } = await import("jpeg-js");
  return { bytes: new Uint8Array(jpeg.encode(pixels, JPEG_QUALITY).data), contentType: "image/jpeg" };
}
