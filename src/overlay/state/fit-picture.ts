import { withFrames } from "../../capture/encoding.ts";
import { MAX_UPLOAD_BYTES, PICTURE_TYPES } from "./picture-limits.ts";

/** Agents scale larger pictures down anyway. */
const MAX_SIDE_PX = 2_000;
/** A picture within this is left as it is: a screenshot of a 4K screen. Models refuse one of over 8,000 pixels. */
const LARGEST_SIDE_PX = 4_096;
/** A picture that is this small shows nothing any more. */
const MIN_SIDE_PX = 100;
const JPEG_QUALITY = 0.85;
const SHRINK_STEP = 0.8;

function asJpeg(bitmap: ImageBitmap, scale: number): Promise<Blob> {
  const width = Math.ceil(bitmap.width * scale);
  const height = Math.ceil(bitmap.height * scale);
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  // JPEG would turn what is transparent black.
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  return withFrames(canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY }));
}

/** The picture itself if it is small enough and of a kind that the route takes, and otherwise a JPEG of it that is. */
export async function fitPicture(picture: Blob, maxBytes = MAX_UPLOAD_BYTES): Promise<Blob> {
  const bitmap = await createImageBitmap(picture);
  try {
    const longest = Math.max(bitmap.width, bitmap.height);
    if (picture.size <= maxBytes && longest <= LARGEST_SIDE_PX && PICTURE_TYPES.includes(picture.type)) return picture;
    for (let side = Math.min(longest, MAX_SIDE_PX); ; side *= SHRINK_STEP) {
      const fitted = await asJpeg(bitmap, side / longest);
      if (fitted.size <= maxBytes || side < MIN_SIDE_PX) return fitted;
    }
  } finally {
    bitmap.close();
  }
}

/** A picture to draw on. Safari gives no canvas of more than 16 million pixels. */
export const fitToDraw = async (picture: Blob) => createImageBitmap(await fitPicture(picture, Infinity));

/** For a file that is not of the kind that its name says, such as a GIF called `.png`. */
export const convertPicture = (picture: Blob) => fitPicture(new Blob([picture]));
