let pen: OffscreenCanvasRenderingContext2D | undefined;

/** The red, green and blue that show when colours are painted one over another. The first has to be opaque. */
export function painted(...colours: string[]): number[] {
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  for (const colour of colours) {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
  }
  return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

export const isOpaque = (colour: string) => `${painted("#000", colour)}` === `${painted("#fff", colour)}`;

export function hexOf(colour: string): string {
  const digits = painted("#fff", colour).map((channel) => channel.toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}

/** Nobody writes this. It is what a browser makes of a colour that Tailwind has given an opacity. */
const FADED = /^(oklab\(.*) \/ (.*)\)$/;

/** A computed value as people write it: an opaque sRGB colour in hex, and no colour as `transparent`. */
export function spelled(value: string): string {
  if (value.startsWith("rgb(")) return hexOf(value);
  return value
    .replace(FADED, (_, opaque, alpha) => `rgba(${painted(`${opaque})`).join(", ")}, ${alpha})`)
    .replace("rgba(0, 0, 0, 0)", "transparent");
}
