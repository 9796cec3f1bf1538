import { type Command, Option } from "commander";
import { examples } from "../examples.ts";

export function addClear(program: Command): void {
  program
    .command("clear")
    .description("Delete a branch's review from .maple, with its pictures and kept logins")
    .option("--branch <name>", "instead of MAPLE_BRANCH or the branch checked out")
    .addOption(new Option("--all", "every branch's review").conflicts("branch"))
    .option("-y, --yes", "delete without asking")
    .addHelpText("after", examples("maple clear", "maple clear --all --yes"))
    .action(async (flags) => {
      const { clear } = await import("../clear.ts");
      await clear(flags);
    });
}
