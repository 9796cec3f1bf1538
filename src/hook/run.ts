import { fstatSync, readFileSync, writeFileSync } from "node:fs";
import { isMapleError, messageOf } from "../review/error.ts";
import { decideStop } from "./decide.ts";
import { dialectFor } from "./dialects.ts";
import { parsePayload } from "./payload.ts";

// By descriptor, since process.stdin and process.stdout take longer to load than the hook takes to decide.
const STDIN = 0;
const STDOUT = 1;
const DEADLINE_MS = 12_000;

interface Options {
  /** Lets the agent stop without a word where a variable is missing. */
  quietIfNotSetUp?: boolean;
}

function fail(reason: string): void {
  console.error(reason);
  // Never 2, which would block the agent with this as its instruction.
  process.exit(1);
}

async function answer({ quietIfNotSetUp }: Options): Promise<void> {
  const dialect = dialectFor(process.argv.slice(2));
  const isTerminal = fstatSync(STDIN).isCharacterDevice();
  const stop = parsePayload(isTerminal ? "" : readFileSync(STDIN, "utf8"));
  const outcome = await decideStop(stop, process.env, process.argv.slice(1).join(" ")).catch((error) => {
    if (quietIfNotSetUp && isMapleError(error) && error.code === "missing_variable") return {};
    throw error;
  });
  writeFileSync(STDOUT, `${JSON.stringify(dialect(outcome))}\n`);
  process.exit(0);
}

/** Reads an agent's attempt to stop from stdin, answers it on stdout, and ends the process. */
export function runHook(options: Options = {}): void {
  const tooLate = `Maple's stop hook got no answer from its store in ${DEADLINE_MS / 1000} s, so it lets the agent stop. Run \`maple doctor\`.`;
  setTimeout(fail, DEADLINE_MS, tooLate);
  answer(options).catch((error) => fail(messageOf(error)));
}
