import { Command } from "commander";
import { version } from "../../package.json";

/** Each adds its command to the program, and imports what is heavy only when that runs. */
const COMMANDS: ((program: Command) => void)[] = [
  // In the order of --help: init, doctor, review, solo, list, show, reply, resolve, gate, setup, serve.
];

export function createProgram(): Command {
  const program = new Command("maple")
    .description("Visual review comments that a coding agent fixes and the merge waits for.")
    .version(version)
    .showHelpAfterError("Add --help for the options and examples.");
  for (const add of COMMANDS) add(program);
  return program;
}
