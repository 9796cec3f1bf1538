// Fits src/anchor/weights.ts again: node e2e/anchor/fit/run.js [--cross-validate]
import { writeFileSync } from "node:fs";
import { isTuning, readRedesigns } from "../redesigns.js";
import { collectExamples } from "./collect.js";
import { chances, regress } from "./regress.js";

const THRESHOLDS = [0.5, 0.67, 0.8];

const examples = await collectExamples(readRedesigns().filter(isTuning));

if (process.argv.includes("--cross-validate")) {
  const table = {};
  for (const left of new Set(examples.map(({ versions }) => versions))) {
    const weights = regress(examples.filter(({ versions }) => versions !== left));
    for (const { rows, right, gone, sort } of examples.filter(({ versions }) => versions === left)) {
      const all = chances(rows, weights);
      const best = Math.max(...all);
      table[sort] ??= {};
      for (const threshold of THRESHOLDS) {
        const isRight = best < threshold ? gone : all.indexOf(best) === right;
        const column = `${isRight ? "right" : best < threshold ? "missed" : "wrong"} at ${threshold}`;
        table[sort][column] = (table[sort][column] ?? 0) + 1;
      }
    }
  }
  const columns = THRESHOLDS.flatMap((at) => ["right", "wrong", "missed"].map((outcome) => `${outcome} at ${at}`));
  console.table(table, columns);
} else {
  const weights = regress(examples).map((weight) => Math.round(weight * 10));
  writeFileSync(
    new URL("../../../src/anchor/weights.ts", import.meta.url),
    `/** One for each number in evidence.ts, in tenths of the natural log of the odds. Written by e2e/anchor/fit/run.js. */
export const WEIGHTS = ${JSON.stringify(weights)};\n`,
  );
}
