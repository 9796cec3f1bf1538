const LINE_WIDTH = 120;

function groupSource(group, fields) {
  const oneLine = `  ${group}: { ${fields.join(", ")} },`;
  if (oneLine.length <= LINE_WIDTH) return oneLine;
  return [`  ${group}: {`, ...fields.map((field) => `    ${field},`), "  },"].join("\n");
}

/** The text of src/anchor/weights.ts, given a weight for each feature. */
export function weightsSource(features, weights) {
  const fieldsByGroup = {};
  for (const [at, { group, name }] of features.entries()) {
    fieldsByGroup[group] ??= [];
    fieldsByGroup[group].push(`${name}: ${weights[at]}`);
  }
  const groups = Object.entries(fieldsByGroup).map(([group, fields]) => groupSource(group, fields));
  return `import type { CandidateFeatures } from "./features.ts";

/** The weight of each feature, in tenths of the natural log of the odds. Written by e2e/anchor/fit/run.js. */
export const WEIGHTS: CandidateFeatures = {
${groups.join("\n")}
};
`;
}
