import type { Answer } from "../agent/answer.ts";
import { asCallerMaySee } from "../project/as-caller.ts";
import type { OpenProject } from "../project/open-project.ts";
import { openProject } from "../project/open-project.ts";
import { enterRun, type WorkRun } from "../work/run/run-file.ts";
import { printHints, printJson } from "./output.ts";
import { withSpinner } from "./spinner.ts";

export interface JsonFlag {
  json?: boolean | undefined;
}

/** Asks this folder's store, and prints the answer as JSON or as `readable` has it. `run` is set under `maple work`. */
export async function printAnswer<T>(
  { json }: JsonFlag,
  ask: (project: OpenProject, run: WorkRun | undefined) => Promise<Answer<T>>,
  readable: (value: T) => string,
): Promise<void> {
  const run = enterRun();
  const answer = await withSpinner(
    "Waiting for the store",
    openProject(process.cwd(), process.env)
      .then(asCallerMaySee)
      .then((project) => ask(project, run)),
  );
  const text = json ? undefined : readable(answer.json);
  if (json) printJson(answer.json);
  else if (text) console.log(text);
  printHints(answer.hints);
}
