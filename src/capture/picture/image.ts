import { SVG_NAMESPACE, tag } from "./markup.ts";

/** The copy as an image of the given size. */
export async function imageOf(markup: string, width: number, height: number): Promise<HTMLImageElement> {
  const image = new Image();
  // Safari would not let a canvas be read back if the image came from a `blob:` address.
  image.src = `data:image/svg+xml,${encodeURIComponent(tag("svg", { xmlns: SVG_NAMESPACE, width, height }, markup))}`;
  await image.decode();
  return image;
}
