import { painted } from "../../suggestion/colour.ts";

const alphas = new Map<string, number>();

/** A colour's opacity from 0 to 1, in whichever colour space it is written. */
export function alphaOf(colour: string): number {
  const known = alphas.get(colour);
  if (known !== undefined) return known;
  const [[onWhite = 0], [onBlack = 0]] = [painted("#fff", colour), painted("#000", colour)];
  const alpha = 1 - (onWhite - onBlack) / 255;
  alphas.set(colour, alpha);
  return alpha;
}
