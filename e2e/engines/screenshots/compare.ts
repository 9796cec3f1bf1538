const TILE_PX = 24;
const CLEARLY_DIFFERENT = 64;

const colourAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];

/** Whether the other picture has nothing like this pixel at the same place or beside it. Text is smoothed in many ways. */
function isUnmatched(picture, other, x, y) {
  const colour = colourAt(picture, x, y);
  const isAlike = (seen) => seen.every((value, channel) => Math.abs(value - colour[channel]) < CLEARLY_DIFFERENT);
  return ![0, -1, 1].some((down) => [0, -1, 1].some((across) => isAlike(colourAt(other, x + across, y + down))));
}

/** The share of clearly different pixels in a box's worst tile, so that one wrong digit cannot hide in it. */
export function worstDifference(copy, real, { left, top, right, bottom }) {
  const tiles = new Map();
  for (let y = Math.ceil(top) + 1; y < bottom - 1; y++) {
    for (let x = Math.ceil(left) + 1; x < right - 1; x++) {
      const at = (y * real.width + x) * 4;
      if (copy.data.readUInt32LE(at) === real.data.readUInt32LE(at)) continue;
      if (!isUnmatched(copy, real, x, y) && !isUnmatched(real, copy, x, y)) continue;
      const tile = `${Math.floor(x / TILE_PX)},${Math.floor(y / TILE_PX)}`;
      tiles.set(tile, (tiles.get(tile) ?? 0) + 1);
    }
  }
  return Math.max(0, ...tiles.values()) / TILE_PX ** 2;
}

/** Whether a row near the bottom of a box on white crosses stripes of two light greys. */
export function isHatched(picture, { left, right, bottom }) {
  const row = Array.from({ length: right - left - 8 }, (_, at) => colourAt(picture, left + 4 + at, bottom - 10));
  const isGrey = row.every(([red, green, blue]) => red === green && green === blue && red > 180 && red < 250);
  const stripes = row.filter(([red], at) => red < 220 && row[at - 1]?.[0] >= 220);
  return isGrey && stripes.length >= 5;
}
