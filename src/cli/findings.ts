import { type Finding, isBroken, type Section } from "../setup/finding.ts";
import type { JsonFlag } from "./answer.ts";
import { hanging, paint, printJson } from "./output.ts";

const MARKS = { ok: ["green", "ok    "], note: ["yellow", "note  "], broken: ["red", "broken"] } as const;

function findingView({ level, message, fix }: Finding): string {
  const [colour, word] = MARKS[level];
  return hanging(`  ${paint(colour, word)}  `, fix ? `${message}\n${fix}` : message);
}

/** Prints what was found, and makes the exit code 1 if any of it is broken. */
export function printFindings(sections: readonly Section[], { json }: JsonFlag): void {
  const findings = sections.flatMap(({ subject, findings }) => findings.map((finding) => ({ subject, ...finding })));
  const count = findings.filter(isBroken).length;
  if (count > 0) process.exitCode = 1;
  if (json) {
    printJson({ ok: count === 0, findings });
    return;
  }
  for (const { subject, findings } of sections) {
    console.log(`${[paint("bold", subject), ...findings.map(findingView)].join("\n")}\n`);
  }
  console.log(count === 0 ? "Nothing is broken." : `${count} thing${count === 1 ? " is" : "s are"} broken.`);
}
