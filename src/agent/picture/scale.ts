import { cropAround, type PictureSubject, type Size } from "../../review/close-up.ts";
import type { Image } from "../../stores/store.ts";
import type { Picture } from "../answer.ts";
import { decode, encode } from "./codec.ts";
import { type Pixels, resample } from "./resample.ts";
import { sizeOf } from "./size.ts";

/** A model scales a longer side down to this, so more only costs time. */
const MAX_SIDE_PX = 1_568;
/** A model refuses a longer one. */
const LONGEST_SIDE_TAKEN_PX = 8_000;
/** In CSS pixels. This is room for an icon and its neighbours. */
const SMALLEST_CROP = { width: 160, height: 100 };
/** A smaller crop is enlarged to this. For the smallest, that is four times, and costs about 340 tokens. */
const CLOSE_UP_SIDE_PX = 640;
/** A crop with more of the page than this shows nothing that the page does not. */
const MAX_CROP_SHARE = 0.5;

const longerSide = ({ width, height }: Size) => Math.max(width, height);

/** A screenshot is decoded once, for both its close-up and its own scaling. A failure is remembered too. */
const decoded = new WeakMap<Image, Promise<Pixels>>();

function pixelsOf(image: Image): Promise<Pixels> {
  const pixels = decoded.get(image) ?? decode(image);
  decoded.set(image, pixels);
  return pixels;
}

/** The picture at a size that a model reads. Throws if it turns out to be damaged. There is no decoder for WebP. */
export async function scaledForModel(image: Image): Promise<Image> {
  if (image.contentType === "image/webp") return image;
  const size = sizeOf(image);
  if (size && longerSide(size) <= MAX_SIDE_PX) {
    // A model's API refuses a whole request for one damaged picture, so do not pass on what failed to decode.
    await decoded.get(image);
    return image;
  }
  const pixels = await pixelsOf(image);
  return encode(resample(pixels, MAX_SIDE_PX / longerSide(pixels)), image.contentType);
}

/** The picture as it is, for the model to scale. Throws if that would refuse it. */
export async function unscaledForModel(image: Image): Promise<Image> {
  if (image.contentType === "image/webp") return image;
  const size = sizeOf(image);
  if (!size) throw new Error("its header is damaged");
  if (longerSide(size) > LONGEST_SIDE_TAKEN_PX) throw new Error(`${size.width}×${size.height} pixels are too many`);
  await decoded.get(image);
  return image;
}

/** The subject, cut from the screenshot so that whatever was blurred or drawn stays. Undefined if it adds nothing. */
export async function closeUpOf(screenshot: Image, subject: PictureSubject): Promise<Picture | undefined> {
  const size = sizeOf(screenshot);
  const crop = size && cropAround(size, subject, SMALLEST_CROP);
  if (!crop || crop.width * crop.height > MAX_CROP_SHARE * size.width * size.height) return undefined;
  const side = Math.min(Math.max(longerSide(crop), CLOSE_UP_SIDE_PX), MAX_SIDE_PX);
  const pixels = resample(await pixelsOf(screenshot), side / longerSide(crop), crop);
  return { ...(await encode(pixels, screenshot.contentType)), isCloseUp: true };
}
