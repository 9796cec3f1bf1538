#!/usr/bin/env node
import { text } from "node:stream/consumers";
import { dialectFor } from "../hook/dialects.ts";
import { judgeStop } from "../hook/judge.ts";
import { parsePayload } from "../hook/payload.ts";
import { messageOf } from "../review/error.ts";

const DEADLINE_MS = 12_000;

// Never 2, which would block the agent with this as its instruction.
function fail(reason: string): void {
  process.stderr.write(`${reason}\n`, () => process.exit(1));
}

async function main(): Promise<void> {
  const dialect = dialectFor(process.argv.slice(2));
  const stop = parsePayload(process.stdin.isTTY ? "" : await text(process.stdin));
  const outcome = await judgeStop(stop, process.env, process.argv.slice(1).join(" "));
  process.stdout.write(`${JSON.stringify(dialect(outcome))}\n`, () => process.exit(0));
}

setTimeout(
  fail,
  DEADLINE_MS,
  `Maple's stop hook got no answer from its store in ${DEADLINE_MS / 1000} s, so it lets the agent stop. Run \`maple doctor\`.`,
);
main().catch((error) => fail(messageOf(error)));
