import { isOpaque, painted } from "../../suggestion/colour.ts";
import { lineage } from "../pins/measure.ts";

/** What a browser draws under a page that has no background, in its dark scheme. */
const DARK_CANVAS = "#121212";

/** The colours behind an element's words, from the back. `hasImage` is set where an image or a gradient is among them. */
export function coloursBehind(element: Element): { colours: string[]; hasImage: boolean } {
  const colours: string[] = [];
  let hasImage = false;
  for (const each of lineage(element)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(each);
    hasImage ||= backgroundImage !== "none";
    colours.unshift(backgroundColor);
    if (isOpaque(backgroundColor)) break;
  }
  const { colorScheme } = getComputedStyle(element.ownerDocument.documentElement);
  const isDark =
    colorScheme.includes("dark") &&
    (!colorScheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return { colours: [isDark ? DARK_CANVAS : "#fff", ...colours], hasImage };
}

/** WCAG's relative luminance. */
function luminance(channels: number[]): number {
  const [red = 0, green = 0, blue = 0] = channels.map((channel) => {
    const share = channel / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The contrast of an element's words, and what WCAG's level AA asks of words of their size. Unknown over an image. */
export function contrastOf(element: Element): { ratio: number; needed: number } | undefined {
  const { colours, hasImage } = coloursBehind(element);
  if (hasImage) return undefined;
  const { color, fontSize, fontWeight } = getComputedStyle(element);
  const [back = 0, words = 0] = [painted(...colours), painted(...colours, color)].map(luminance);
  const isLarge = Number.parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24);
  return { ratio: (Math.max(back, words) + 0.05) / (Math.min(back, words) + 0.05), needed: isLarge ? 3 : 4.5 };
}
