import { Command } from "commander";
import { version } from "../../package.json";
import { addCheck } from "./commands/check.ts";
import { addClear } from "./commands/clear.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addGate } from "./commands/gate.ts";
import { addInit } from "./commands/init.ts";
import { addList } from "./commands/list.ts";
import { addPair, addUnpair } from "./commands/pair.ts";
import { addReply } from "./commands/reply.ts";
import { addResolve } from "./commands/resolve.ts";
import { addReview } from "./commands/review.ts";
import { addSend } from "./commands/send.ts";
import { addServe } from "./commands/serve.ts";
import { addSetup } from "./commands/setup.ts";
import { addShow } from "./commands/show.ts";
import { addSolo } from "./commands/solo.ts";
import { addWork } from "./commands/work.ts";

/** Each adds its command to the program, and imports what is heavy only when that runs. */
const COMMANDS: ((program: Command) => void)[] = [
  addInit,
  addDoctor,
  addReview,
  addCheck,
  addSolo,
  addPair,
  addUnpair,
  addWork,
  addList,
  addShow,
  addReply,
  addSend,
  addResolve,
  addClear,
  addGate,
  addSetup,
  addServe,
];

export function createProgram(): Command {
  const program = new Command("maple")
    .description("Visual review comments that a coding agent fixes and the merge waits for.")
    .version(version)
    .showHelpAfterError("Add --help for the options and examples.");
  for (const add of COMMANDS) add(program);
  return program;
}
