import { type Command, InvalidArgumentError, Option } from "commander";
import { parseDurationMs } from "../../work/duration.ts";
import { examples } from "../examples.ts";

interface Options {
  agent?: string;
  command?: string;
  once?: boolean;
  push?: boolean;
  timeout: number;
  tries: number;
}

function parseTimeout(text: string): number {
  const ms = parseDurationMs(text);
  if (ms) return ms;
  throw new InvalidArgumentError("Give a time with its unit, such as 90s, 10m or 1h.");
}

function parseTries(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, from 1 up.");
}

function parseCommand(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError("Give the command that starts your agent.");
}

export function addWork(program: Command): void {
  program
    .command("work")
    .description("Wait for comments, and start an agent to fix each batch with nobody watching")
    .addOption(
      new Option("--agent <name>", "by default the first in PATH that the project is set up for")
        .choices(["claude", "codex", "gemini"])
        .conflicts("command"),
    )
    .option("--command <line>", "any other agent: a shell command that reads its prompt from stdin", parseCommand)
    .option("--once", "do the comments that are there now, and exit: 1 on a failure, 2 if it gave up on one")
    .option("--push", "push the branch after each batch, never by force")
    .addOption(
      new Option(
        "--timeout <time>",
        "how long the agent may go without finishing a comment, with a unit: 90s, 10m or 1h",
      )
        .argParser(parseTimeout)
        .default(600_000, "10m"),
    )
    .option("--tries <count>", "how often to try one comment before giving up", parseTries, 2)
    .addHelpText(
      "after",
      examples("maple work", "maple work --agent codex --once --push", 'maple work --command "my-agent --headless"'),
    )
    .action(async ({ once = false, push = false, timeout, ...options }: Options) => {
      const { runWork } = await import("../work.ts");
      await runWork({ ...options, once, push, timeoutMs: timeout });
    });
  program.command("guard-agent", { hidden: true }).action(async () => {
    const { guardAgent } = await import("../../work/process/guard.ts");
    await guardAgent();
  });
}
