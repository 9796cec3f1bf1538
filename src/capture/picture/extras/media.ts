import { type CopyContent, imageContent } from "../content.ts";
import { isVisible } from "../gaps.ts";
import type { SurveyedElement } from "../survey.ts";
import { pixelsOfEmptyCanvas } from "./gpu-canvas.ts";
import type { PageImages } from "./images.ts";

/** What is known of an image, canvas or video whose pixels could not be taken at the capture. */
export interface MediaNote {
  /** Empty for a canvas that read as cleared. */
  pixels: string | undefined;
  /** An image's address, or a video's poster if that was showing. */
  url: string | undefined;
}

function sourceOf(seen: SurveyedElement, { pixels, url }: MediaNote, images: PageImages) {
  const { element, rect } = seen;
  if (pixels === "") return pixelsOfEmptyCanvas(element as HTMLCanvasElement, rect);
  if (!url || !isVisible(seen)) return undefined;
  if (element.localName === "video") return images.named(element, url);
  return images.ofElement(element as HTMLImageElement, url, rect);
}

export async function copyOfMedia(
  seen: SurveyedElement,
  note: MediaNote,
  images: PageImages,
): Promise<CopyContent | undefined> {
  const src = await sourceOf(seen, note, images);
  return src ? imageContent(src) : undefined;
}
