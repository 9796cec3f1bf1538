// Prints each miss, with the place expected and those given. With no options, it runs every app in both modes.
//
//   npm run places -- --app radix --mode preview
//   npm run places -- --app vue --case "check in" --answers   # those cases only, with the tool's whole answers
import { parseArgs } from "node:util";
import { median } from "../../../bench/support/timing.js";
import { APPS, MODES } from "./apps.js";
import { describeResult } from "./describe.js";
import { runCases } from "./run.js";

const { values: asked } = parseArgs({
  options: {
    app: { type: "string" },
    mode: { type: "string" },
    case: { type: "string", default: "" },
    answers: { type: "boolean" },
  },
});

const isAsked = ({ comment }) => comment.toLowerCase().includes(asked.case.toLowerCase());
const modes = MODES.filter((mode) => mode === (asked.mode ?? mode));
const apps = APPS.filter(({ name }) => name === (asked.app ?? name))
  .map((app) => ({ ...app, cases: app.cases.filter(isAsked) }))
  .filter(({ cases }) => cases.length > 0);
if (apps.length === 0 || modes.length === 0) {
  console.error(`No case matches. Apps: ${APPS.map(({ name }) => name).join(", ")}. Modes: ${MODES.join(", ")}.`);
  process.exit(1);
}

for (const app of apps) {
  for (const mode of modes) {
    const { results, complaints } = await runCases(app, mode);
    const misses = results.filter(({ right }) => !right);
    const score = `${results.length - misses.length} of ${results.length} right`;
    console.log(`## ${app.name}, ${mode}: ${score}, median ${median(results.map(({ bytes }) => bytes))} bytes\n`);
    for (const result of asked.answers ? results : misses) {
      console.log([describeResult(result), ...(asked.answers ? result.texts : []), ""].join("\n"));
    }
    for (const complaint of complaints) console.log(`In the console: ${complaint}\n`);
    if (misses.length > 0 || complaints.length > 0) process.exitCode = 1;
  }
}
