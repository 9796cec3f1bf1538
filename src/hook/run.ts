import { fstatSync, readFileSync, writeFileSync } from "node:fs";
import { isMapleError, messageOf } from "../review/error.ts";
import { decideStop } from "./decide.ts";
import { dialectFor } from "./dialects.ts";
import { parsePayload, type Stop } from "./payload.ts";

// By descriptor, since process.stdin and process.stdout take longer to load than the hook takes to decide.
const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const DEADLINE_MS = 12_000;
/** Lets connections close. On Windows, an exit straight after `fetch` can abort Node. */
const EXIT_GRACE_MS = 500;
/** To an agent, this exit code is an order to go on working, with stderr as its instruction. */
const GO_ON_WORKING = 2;

interface Options {
  /** Lets the agent stop without a word where a variable is missing. */
  quietIfNotSetUp?: boolean;
}

function readStop(): Stop {
  const isTerminal = fstatSync(STDIN).isCharacterDevice();
  return parsePayload(isTerminal ? "" : readFileSync(STDIN, "utf8"));
}

async function answer({ quietIfNotSetUp }: Options): Promise<number> {
  const dialect = dialectFor(process.argv.slice(2));
  const outcome = await decideStop(readStop(), process.env, process.argv.slice(1).join(" ")).catch((error) => {
    if (quietIfNotSetUp && isMapleError(error) && error.code === "missing_variable") return {};
    throw error;
  });
  writeFileSync(STDOUT, `${JSON.stringify(dialect(outcome))}\n`);
  return 0;
}

function withDeadline(answering: Promise<number>): Promise<number> {
  const tooLate = `Maple's stop hook got no answer from its store in ${DEADLINE_MS / 1000} s, so it lets the agent stop. Run \`maple doctor\`.`;
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => reject(new Error(tooLate)), DEADLINE_MS);
    answering.then(resolve, reject).finally(() => clearTimeout(deadline));
  });
}

async function waitToWake(): Promise<number> {
  const { awaitWake } = await import("./wake.ts");
  const message = await awaitWake(readStop(), process.env);
  if (!message) return 0;
  writeFileSync(STDERR, `${message}\n`);
  return GO_ON_WORKING;
}

function fail(error: unknown): number {
  console.error(messageOf(error));
  return 1;
}

/** Reads an agent's attempt to stop from stdin, and answers it on stdout. With `--wake`, waits to start its next turn. */
export function runHook(options: Options = {}): void {
  const running = process.argv.includes("--wake") ? waitToWake() : withDeadline(answer(options));
  running.catch(fail).then((exitCode) => {
    process.exitCode = exitCode;
    // The process ends by itself, unless a request that will never be answered keeps it.
    setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
  });
}
