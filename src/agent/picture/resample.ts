import type { Box } from "../../review/anchor.ts";
import type { Size } from "../../review/close-up.ts";

/** The bytes of one pixel. */
export const CHANNELS = 4;

export interface Pixels extends Size {
  /** Red, green, blue and alpha, row by row. */
  data: Uint8Array;
  /** A JPEG's Exif, which says which way up a photograph goes. */
  exifBuffer?: Uint8Array | undefined;
}

/** The Catmull-Rom curve. It keeps small text sharper than an average does, both when shrinking and enlarging. */
function weightAt(distance: number): number {
  if (distance < 1) return 1.5 * distance ** 3 - 2.5 * distance ** 2 + 1;
  return distance < 2 ? -0.5 * distance ** 3 + 2.5 * distance ** 2 - 4 * distance + 2 : 0;
}

/** Which of a row's `length` old pixels make up the new one at `index`, and how much each counts. */
function blendFor(index: number, length: number, newLength: number) {
  const step = length / newLength;
  // When shrinking, the curve widens so that no old pixel is passed over, and a hairline still shows.
  const spread = Math.max(step, 1);
  const middle = (index + 0.5) * step - 0.5;
  const first = Math.max(Math.ceil(middle - 2 * spread), 0);
  const last = Math.min(Math.floor(middle + 2 * spread), length - 1);
  const weights = Float64Array.from({ length: last - first + 1 }, (_, offset) =>
    weightAt(Math.abs(first + offset - middle) / spread),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return { first, weights: weights.map((weight) => weight / total) };
}

/** Scales the rows of a part of a picture, and writes them as columns. Done twice, that scales both ways. */
function scaleAndTranspose({ data, width }: Pixels, part: Box, newLength: number): Pixels {
  const blends = Array.from({ length: newLength }, (_, index) => blendFor(index, part.width, newLength));
  const scaled = new Uint8ClampedArray(newLength * part.height * CHANNELS);
  for (let row = 0; row < part.height; row++) {
    let to = row * CHANNELS;
    for (const { first, weights } of blends) {
      let from = ((part.y + row) * width + part.x + first) * CHANNELS;
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      for (let index = 0; index < weights.length; index++, from += CHANNELS) {
        const weight = weights[index] ?? 0;
        red += weight * (data[from] ?? 0);
        green += weight * (data[from + 1] ?? 0);
        blue += weight * (data[from + 2] ?? 0);
        alpha += weight * (data[from + 3] ?? 0);
      }
      scaled[to] = red;
      scaled[to + 1] = green;
      scaled[to + 2] = blue;
      scaled[to + 3] = alpha;
      to += part.height * CHANNELS;
    }
  }
  return { width: part.height, height: newLength, data: new Uint8Array(scaled.buffer) };
}

const allOf = ({ width, height }: Size): Box => ({ x: 0, y: 0, width, height });

/** A picture, or a part of it in whole pixels, at another scale. */
export function resample(pixels: Pixels, scale: number, part = allOf(pixels)): Pixels {
  const scaled = (length: number) => Math.max(Math.round(length * scale), 1);
  const halfway = scaleAndTranspose(pixels, part, scaled(part.width));
  return { ...scaleAndTranspose(halfway, allOf(halfway), scaled(part.height)), exifBuffer: pixels.exifBuffer };
}
