import { median } from "./timing.js";

const MIN_ROUNDS = 40;
const MAX_ROUNDS = 120;
const STEADY_MARGIN = 0.02;

/** Half the width of the median's 95% confidence interval, which lies within √n places of the middle. */
function marginOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = Math.floor(sorted.length / 2);
  const reach = Math.ceil(Math.sqrt(sorted.length));
  return (sorted[middle + reach] - sorted[middle - reach]) / 2;
}

/**
 * The median ratio of two times, for a target too close to 1 for a fixed number of rounds on a busy machine. Each
 * round, `prepare` gives the two measures, which then run back to back and take turns to go first.
 */
export async function steadyRatio(prepare) {
  const values = [];
  const baselines = [];
  const ratios = [];
  const isSteady = () => ratios.length >= MIN_ROUNDS && marginOf(ratios) <= STEADY_MARGIN;
  while (ratios.length < MAX_ROUNDS && !isSteady()) {
    const measures = await prepare();
    for (const index of ratios.length % 2 ? [1, 0] : [0, 1]) [values, baselines][index].push(await measures[index]());
    ratios.push(values.at(-1) / baselines.at(-1));
  }
  return {
    ratio: median(ratios),
    margin: marginOf(ratios),
    rounds: ratios.length,
    valueMs: median(values),
    baselineMs: median(baselines),
  };
}
