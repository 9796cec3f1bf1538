/** For each of the numbers in src/anchor/evidence.ts: 1 if it may only help a candidate, -1 only hurt, 0 either. */
const SIGNS = [...Array(21).fill([1, -1, 1]).flat(), ...Array(20).fill(-1), ...Array(9).fill(1), 0, 0];

/** The chance of each candidate. What is left over is the chance that the element is gone. */
export function chances(rows, weights) {
  const odds = rows.map((row) => {
    let score = 0;
    for (let at = 0; at < row.length; at++) score += row[at] * weights[at];
    return Math.exp(score);
  });
  const all = odds.reduce((sum, one) => sum + one, 1);
  return odds.map((one) => one / all);
}

/**
 * Conditional logistic regression, by Adam. Weights are pulled towards zero and kept to their natural sign, so that
 * an accident of one template cannot teach that a difference is a likeness.
 */
export function regress(examples, { steps = 300, pull = 2 } = {}) {
  if (examples.some(({ rows }) => rows.some((row) => row.length !== SIGNS.length))) {
    throw new Error("SIGNS no longer matches the numbers in src/anchor/evidence.ts.");
  }
  const usable = examples.filter(({ right, gone }) => gone || right >= 0);
  const [weights, mean, variance] = [0, 0, 0].map(() => new Float64Array(SIGNS.length));
  for (let step = 1; step <= steps; step++) {
    const slope = weights.map((weight, at) => (at === SIGNS.length - 1 ? 0 : pull * weight));
    for (const { rows, right, sort } of usable) {
      chances(rows, weights).forEach((chance, index) => {
        const error = (chance - (index === right)) * (sort === "labelled" ? 2 : 1);
        if (Math.abs(error) > 1e-4) for (let at = 0; at < slope.length; at++) slope[at] += error * rows[index][at];
      });
    }
    slope.forEach((value, at) => {
      mean[at] = 0.9 * mean[at] + 0.1 * value;
      variance[at] = 0.99 * variance[at] + 0.01 * value ** 2;
      weights[at] -= (0.1 * (1.05 - step / steps) * mean[at]) / (Math.sqrt(variance[at] / (1 - 0.99 ** step)) + 1e-8);
      if (weights[at] * SIGNS[at] < 0) weights[at] = 0;
    });
  }
  return [...weights];
}
