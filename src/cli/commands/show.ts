import type { Command } from "commander";
import { examples } from "../examples.ts";

export function addShow(program: Command): void {
  program
    .command("show")
    .description("Show a comment with its thread and its code")
    .argument("<id>", "the comment, as `maple list` names it")
    .option("--view", "also open its page in a browser as the reviewer had it, and take a picture")
    .option("--base-url <url>", "the dev server to view it on")
    .option("--out <folder>", "save the pictures there")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples("maple show loc_3f9a1c2b7d10", "maple show loc_3f9a1c2b7d10 --view --base-url http://localhost:5173"),
    )
    .action(async (id: string, options) => {
      const { show } = await import("../show.ts");
      await show(id, options);
    });
}
