/** 1 if a feature may only help a candidate, -1 if it may only hurt, and 0 if it may do either. */
function signOf({ group, name }) {
  if (group === "eitherWay") return 0;
  return group === "against" || group === "likeRival" || name === "different" ? -1 : 1;
}

/** A labelled case comes from a real redesign, so it counts for more than a seeded edit. */
const LABELLED_WEIGHT = 2;
const NEGLIGIBLE_ERROR = 1e-4;
const LEARNING_RATE = 0.1;
const EPSILON = 1e-8;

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
export function regress(examples, features, { steps = 300, pull = 2 } = {}) {
  const signs = features.map(signOf);
  const baseline = features.findIndex(({ name }) => name === "baseline");
  const usable = examples.filter(({ right, gone }) => gone || right >= 0);
  const weights = new Float64Array(features.length);
  const mean = new Float64Array(features.length);
  const variance = new Float64Array(features.length);
  for (let step = 1; step <= steps; step++) {
    const slope = weights.map((weight, at) => (at === baseline ? 0 : pull * weight));
    for (const { rows, right, sort } of usable) {
      chances(rows, weights).forEach((chance, index) => {
        const wanted = index === right ? 1 : 0;
        const error = (chance - wanted) * (sort === "labelled" ? LABELLED_WEIGHT : 1);
        if (Math.abs(error) <= NEGLIGIBLE_ERROR) return;
        for (let at = 0; at < slope.length; at++) slope[at] += error * rows[index][at];
      });
    }
    // The rate falls with each step, to a twentieth of where it began.
    const rate = LEARNING_RATE * (1.05 - step / steps);
    slope.forEach((value, at) => {
      mean[at] = 0.9 * mean[at] + 0.1 * value;
      variance[at] = 0.99 * variance[at] + 0.01 * value ** 2;
      const deviation = Math.sqrt(variance[at] / (1 - 0.99 ** step));
      weights[at] -= (rate * mean[at]) / (deviation + EPSILON);
      if (weights[at] * signs[at] < 0) weights[at] = 0;
    });
  }
  return [...weights];
}
