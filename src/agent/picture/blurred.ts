import { CHANNELS, type Pixels } from "./resample.ts";

/** The sides that the composer's blur gives a block, from a thin drag on a large screen to a phone's picture. */
const BLOCK_WIDTH_PX = { least: 8, most: 160 };
const BLOCK_HEIGHT_PX = { least: 4, most: 160 };
/** The bands of a faint gradient differ by less than this in every channel. */
const MIN_CONTRAST = 3;

/**
 * Whether a picture has what the composer's blur leaves: two blocks of one size side by side, each of one flat colour,
 * with no line or gap between them. A page's own design seldom has that, and then it costs only the "after".
 */
export function hasBlurredPart({ width, height, data }: Pixels): boolean {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const colourAt = (x: number, y: number) =>
    y < 0 || y >= height ? -1 : bytes.readUInt32LE((y * width + x) * CHANNELS);

  function contrast(x: number, y: number): number {
    const at = (y * width + x) * CHANNELS;
    return Math.max(
      ...[0, 1, 2].map((channel) => Math.abs((data[at + channel] ?? 0) - (data[at + channel - CHANNELS] ?? 0))),
    );
  }

  /** The height of the flat rectangle that begins with this run of pixels, or 0 if the run is not the top of one. */
  function blockHeight(from: number, to: number, top: number): number {
    const colour = colourAt(from, top);
    function countIn(y: number): number {
      let count = 0;
      for (let x = from; x < to; x++) if (colourAt(x, y) === colour) count++;
      return count;
    }
    if (countIn(top - 1) > 0) return 0;
    let bottom = top + 1;
    while (countIn(bottom) === to - from) bottom++;
    return countIn(bottom) > 0 ? 0 : bottom - top;
  }

  const fits = (size: number, { least, most }: typeof BLOCK_WIDTH_PX) => size >= least && size <= most;

  for (let y = 0; y < height; y++) {
    // The last two runs of one colour are `left` to `middle`, and `middle` to `x`.
    let left = 0;
    let middle = 0;
    for (let x = 1; x <= width; x++) {
      if (x < width && colourAt(x, y) === colourAt(x - 1, y)) continue;
      // A drag seldom divides evenly, so blocks differ by a pixel.
      const areAlike = fits(middle - left, BLOCK_WIDTH_PX) && Math.abs(x - middle - (middle - left)) <= 1;
      if (areAlike && contrast(middle, y) >= MIN_CONTRAST) {
        const tall = blockHeight(left, middle, y);
        if (fits(tall, BLOCK_HEIGHT_PX) && tall === blockHeight(middle, x, y)) return true;
      }
      left = middle;
      middle = x;
    }
  }
  return false;
}
