// How often get_comment_context gives the line that a developer would open, on model-labelled clicks in six apps.
import { APPS, MODES } from "../e2e/stacks/places/apps.js";
import { runCases } from "../e2e/stacks/places/run.js";
import { median } from "./support/timing.js";

const LEAST_PERCENT = 92;
const MAX_BYTES = 3_500;
const FIELDS = ["code", "textFrom", "stylesFrom", "definedAt"];

const rightAmong = (results) => results.filter(({ right }) => right).length;
const tally = (results) => `${rightAmong(results)} of ${results.length}`;

function scoreRow(mode, results) {
  const percent = (rightAmong(results) / results.length) * 100;
  const byField = FIELDS.map((name) => `\`${name}\` ${tally(results.filter(({ field }) => field === name))}`);
  return {
    what: `The right line, in ${mode === "preview" ? "a preview build" : mode}`,
    value: `${percent.toFixed(1)}%, ${tally(results)} (${byField.join(", ")})`,
    target: `${LEAST_PERCENT}%`,
    met: percent >= LEAST_PERCENT,
  };
}

export default async function measure() {
  const rows = [];
  const sizes = [];
  for (const mode of MODES) {
    const results = [];
    for (const app of APPS) results.push(...(await runCases(app, mode)).results);
    rows.push(scoreRow(mode, results));
    sizes.push(...results.map(({ bytes }) => bytes));
  }
  const bytes = median(sizes);
  return [
    ...rows,
    {
      what: "The median text of a comment's context",
      value: `${bytes} bytes`,
      target: MAX_BYTES.toLocaleString("en"),
      met: bytes <= MAX_BYTES,
    },
  ];
}
