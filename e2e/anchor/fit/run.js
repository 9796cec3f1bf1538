// Fits src/anchor/weights.ts again: node e2e/anchor/fit/run.js [--cross-validate]
import { writeFileSync } from "node:fs";
import { isTuning, readRedesigns } from "../redesigns.js";
import { collectExamples } from "./collect.js";
import { chances, regress } from "./regress.js";
import { weightsSource } from "./weights-source.js";

const THRESHOLDS = [0.5, 0.67, 0.8];

function outcomeOf({ right, gone }, candidateChances, threshold) {
  const best = Math.max(...candidateChances);
  if (best < threshold) return gone ? "right" : "missed";
  return candidateChances.indexOf(best) === right ? "right" : "wrong";
}

const { examples, features } = await collectExamples(readRedesigns().filter(isTuning));

if (process.argv.includes("--cross-validate")) {
  const table = {};
  for (const left of new Set(examples.map(({ versions }) => versions))) {
    const others = examples.filter(({ versions }) => versions !== left);
    const weights = regress(others, features);
    for (const example of examples.filter(({ versions }) => versions === left)) {
      const { rows, sort } = example;
      const candidateChances = chances(rows, weights);
      table[sort] ??= {};
      for (const threshold of THRESHOLDS) {
        const column = `${outcomeOf(example, candidateChances, threshold)} at ${threshold}`;
        table[sort][column] = (table[sort][column] ?? 0) + 1;
      }
    }
  }
  const columns = THRESHOLDS.flatMap((at) => ["right", "wrong", "missed"].map((outcome) => `${outcome} at ${at}`));
  console.table(table, columns);
} else {
  const weights = regress(examples, features).map((weight) => Math.round(weight * 10));
  writeFileSync(new URL("../../../src/anchor/weights.ts", import.meta.url), weightsSource(features, weights));
}
