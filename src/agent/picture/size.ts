import type { Size } from "../../review/close-up.ts";
import type { Image } from "../../stores/store.ts";

/** After the signature, and the header chunk's length and name. */
const PNG_SIZE_OFFSET = 16;
const JPEG_MARKER = 0xff;
/** Baseline, extended and progressive, which are the kinds that browsers show. */
const JPEG_FRAMES = [0xc0, 0xc1, 0xc2];

function pngSize(view: DataView): Size | undefined {
  if (view.byteLength < PNG_SIZE_OFFSET + 8) return undefined;
  return { width: view.getUint32(PNG_SIZE_OFFSET), height: view.getUint32(PNG_SIZE_OFFSET + 4) };
}

/** A JPEG is a row of segments: the marker, a kind, a length. A frame's goes on with a depth, height and width. */
function jpegSize(view: DataView): Size | undefined {
  let at = 2;
  while (at + 9 <= view.byteLength && view.getUint8(at) === JPEG_MARKER) {
    const kind = view.getUint8(at + 1);
    if (JPEG_FRAMES.includes(kind)) return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    // A marker may be repeated as padding.
    at += kind === JPEG_MARKER ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}

/** The size that a PNG or JPEG declares, read without decoding it. Undefined for a WebP or a damaged header. */
export function sizeOf({ bytes, contentType }: Image): Size | undefined {
  if (contentType === "image/webp") return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const size = contentType === "image/png" ? pngSize(view) : jpegSize(view);
  return size?.width && size.height ? size : undefined;
}
