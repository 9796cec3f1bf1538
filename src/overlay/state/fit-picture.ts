/**
 * The hosts refuse a larger request before Maple's route sees it, some by dropping the connection. The lowest limit is
 * that of SvelteKit's Node server, at 512 KB. Vercel and Netlify take 4.5 MB.
 */
const MAX_UPLOAD_BYTES = 500_000;
/** Agents scale larger pictures down anyway. */
const MAX_SIDE_PX = 2_000;
const JPEG_QUALITY = 0.85;
const SHRINK_STEP = 0.8;

/** The picture itself if every host takes it, and otherwise a JPEG of it that is small enough. */
export async function fitForUpload(picture: Blob): Promise<Blob> {
  let fitted = picture;
  for (let side = MAX_SIDE_PX; fitted.size > MAX_UPLOAD_BYTES; side *= SHRINK_STEP) {
    const bitmap = await createImageBitmap(picture);
    const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
    const width = Math.ceil(bitmap.width * scale);
    const height = Math.ceil(bitmap.height * scale);
    const canvas = new OffscreenCanvas(width, height);
    const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    // JPEG would turn what is transparent black.
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(bitmap, 0, 0, width, height);
    fitted = await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  }
  return fitted;
}
