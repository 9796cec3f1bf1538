#!/usr/bin/env node
import { fstatSync, readFileSync, writeFileSync } from "node:fs";
import { dialectFor } from "../hook/dialects.ts";
import { judgeStop } from "../hook/judge.ts";
import { parsePayload } from "../hook/payload.ts";
import { messageOf } from "../review/error.ts";

// By descriptor, since process.stdin and process.stdout take longer to load than the hook takes to decide.
const [STDIN, STDOUT] = [0, 1];
const DEADLINE_MS = 12_000;

function fail(reason: string): void {
  console.error(reason);
  // Never 2, which would block the agent with this as its instruction.
  process.exit(1);
}

async function main(): Promise<void> {
  const dialect = dialectFor(process.argv.slice(2));
  const typed = fstatSync(STDIN).isCharacterDevice();
  const stop = parsePayload(typed ? "" : readFileSync(STDIN, "utf8"));
  const outcome = await judgeStop(stop, process.env, process.argv.slice(1).join(" "));
  writeFileSync(STDOUT, `${JSON.stringify(dialect(outcome))}\n`);
  process.exit(0);
}

setTimeout(
  fail,
  DEADLINE_MS,
  `Maple's stop hook got no answer from its store in ${DEADLINE_MS / 1000} s, so it lets the agent stop. Run \`maple doctor\`.`,
);
main().catch((error) => fail(messageOf(error)));
