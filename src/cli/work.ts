import { constants } from "node:os";
import { gitLine } from "../git/run.ts";
import { counted } from "../review/counted.ts";
import { shortLabel } from "../work/run/comments.ts";
import { openWork, type WorkOptions, type WorkReporter } from "../work/setting.ts";
import { emptyTally, type WorkTally, work } from "../work/work.ts";
import { paint } from "./output.ts";

const GAVE_UP_EXIT_CODE = 2;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const COLOURS = { good: "green", bad: "yellow" } as const;

const report: WorkReporter = (text, tone) => {
  const time = new Date().toTimeString().slice(0, "00:00:00".length);
  // Each line begins with the time, so no text can pose as a command to a job's runner.
  const line = text.replace(/\s*\n\s*/g, " ").replaceAll("##[", "## [");
  console.log(`${paint("dim", time)}  ${paint(tone ? COLOURS[tone] : "reset", line)}`);
};

async function printSummary(tally: WorkTally, root: string): Promise<void> {
  const { resolved, asked, gaveUp, commits, unfinished, unpushed } = tally;
  const parts = [`${resolved} resolved`, asked && `${asked} waiting for an answer`, gaveUp && `${gaveUp} given up`];
  console.log(`Summary: ${[...parts, counted(commits, "commit")].filter(Boolean).join(", ")}.`);
  if (unfinished.length > 0)
    console.log(
      paint("yellow", `Left unfinished, for the next \`maple work\`: ${unfinished.map(shortLabel).join(", ")}.`),
    );
  for (const [branch, shas] of unpushed) {
    // The person may have pushed meanwhile.
    const left = Number(await gitLine(root, "rev-list", "--count", shas.at(-1) ?? "", "--not", "--remotes"));
    if (left === 0) continue;
    const sentence = `The fixes on ${JSON.stringify(branch)} are committed, but not pushed. Push them, or use --push.`;
    console.log(paint("yellow", sentence));
  }
}

export async function runWork(options: WorkOptions): Promise<void> {
  const stopping = new AbortController();
  function stop(signal: (typeof SIGNALS)[number]): void {
    process.exitCode = 128 + constants.signals[signal];
    stopping.abort();
  }
  // npx passes Ctrl+C on, so it comes twice. A later signal must not cut the clearing up short.
  for (const signal of SIGNALS) process.on(signal, () => stop(signal));
  // With the terminal or the pipe gone there is nobody to tell, but the agent and the claims still have to go.
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners("error").on("error", () => stop("SIGHUP"));

  const setting = await openWork(options, { cwd: process.cwd(), shell: process.env, report, stop: stopping.signal });
  const tally = emptyTally();
  try {
    await work(setting, tally);
    if (tally.gaveUp > 0) process.exitCode ??= GAVE_UP_EXIT_CODE;
  } finally {
    await printSummary(tally, setting.checkout.root);
  }
}
