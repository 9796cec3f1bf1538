import { alphaOf } from "./alpha.ts";
import type { Drawn } from "./drawn.ts";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = () => darkScheme.matches;

/** The background colours of an element and of those around it, outermost first, from the last that is opaque. */
export function backgroundsOf(drawn: Drawn | undefined): string[] {
  const colours: string[] = [];
  for (let at = drawn; at; at = at.parent) {
    const alpha = alphaOf(at.style.backgroundColor);
    if (alpha > 0) colours.unshift(at.style.backgroundColor);
    if (alpha === 1) return colours;
  }
  const { colorScheme } = getComputedStyle(document.documentElement);
  const isDark = colorScheme.includes("dark") && (prefersDark() || !colorScheme.includes("light"));
  // What Chromium draws behind a page.
  return [isDark ? "#121212" : "#fff", ...colours];
}

/** The largest difference in red, green or blue. */
export const distanceBetween = (a: number[], b: number[]) =>
  Math.max(...a.map((channel, at) => Math.abs(channel - (b[at] ?? 0))));

/** Below this, a text is a watermark. */
const FAINT = 0.3;

export const isFaint = ({ opacity, style }: Drawn) => opacity * alphaOf(style.color) < FAINT;
