import type { Command } from "commander";
import { examples } from "../examples.ts";

export function addShow(program: Command): void {
  program
    .command("show")
    .description("Show a comment with its thread and its code")
    .argument("<id>", "the comment's number or id, as `maple list` shows them")
    .option("--branch <name>", "whose comment a number means, instead of the branch checked out")
    .option("--view", "also open its page in a browser as the reviewer had it, and take a picture")
    .option("--base-url <url>", "the dev server to view it on")
    .option("--out <folder>", "save the pictures there")
    .option("--json", "print JSON")
    .addHelpText("after", examples("maple show 4", "maple show 4 --view --base-url http://localhost:5173"))
    .action(async (id: string, options) => {
      const { show } = await import("../show.ts");
      await show(id, options);
    });
}
