export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const ms = (value) => `${value.toFixed(1)} ms`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Medians of measurements taken in turn, so that a busy moment costs each the same. */
export async function inTurn(rounds, ...measures) {
  const times = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) times[index].push(await measure());
  }
  return times.map(median);
}

export const ratioRow = (what, value, baseline, against, limit) => ({
  what,
  value: `${ms(value)}, ${(value / baseline).toFixed(2)} ×`,
  baseline: `${against}: ${ms(baseline)}`,
  target: `${limit} ×`,
  met: value / baseline <= limit,
});
