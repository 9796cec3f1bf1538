import { type Command, InvalidArgumentError } from "commander";
import { examples } from "../examples.ts";

const MAX_CRAWL = 200;

function parseCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_CRAWL) return Number(text);
  throw new InvalidArgumentError(`Give a number of pages from 0 to ${MAX_CRAWL}.`);
}

function addPath(text: string, earlier: string[] = []): string[] {
  if (/^\/[^\s?#*]+$/.test(text)) return [...earlier, text];
  throw new InvalidArgumentError("Give the path of a request, such as /api/cart. It covers all that is under it.");
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description(
      "Find faults of layout, state and accessibility, at two widths, in both themes and with five kinds of data",
    )
    .argument("[url...]", "addresses, ports or paths; by default this project's dev server")
    .option("--crawl <pages>", "also check up to this many pages that those link to", parseCount)
    .option("--base <url>", "leave out what this other deployment has too")
    .option("--without <path>", "accept that requests to this path get no data; may be repeated", addPath)
    .option("--comment", "post the findings as pins, and resolve the pins whose fault has gone")
    .option("--branch <name>", "whose review to use; by default MAPLE_BRANCH or the branch checked out")
    .option("--dismiss <id...>", "never report these findings again, and check nothing now")
    .option("--out <folder>", "save the pictures there")
    .option("--sarif <file>", "write the findings there for code scanning")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "maple check",
        "maple check /orders /settings --comment",
        "maple check https://pr-7.example.com --crawl 10 --base https://example.com",
      ),
    )
    // Exit code 1 is for a fault.
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .action(async (urls: string[], options) => {
      const { check } = await import("../check/check.ts");
      await check(urls, options);
    });
}
