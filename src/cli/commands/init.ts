import { type Command, Option } from "commander";
import { AGENTS } from "../../setup/agents/all.ts";
import { examples } from "../examples.ts";
import { severalOf } from "../several-of.ts";

const AGENT_IDS = AGENTS.map(({ id }) => id);

export function addInit(program: Command): void {
  program
    .command("init")
    .description("Add the build plugin, and connect your coding agents")
    .option("-y, --yes", "ask nothing")
    .option("--dry-run", "show the changes, and write nothing")
    .option("--agent <names>", `instead of those found: ${AGENT_IDS.join(", ")}`, severalOf(AGENT_IDS))
    .addOption(new Option("--store <kind>", "where comments are kept").choices(["file", "github", "server"]))
    .option("--repo <owner/name>", "the GitHub repository, instead of the remote's")
    .option("--url <address>", "the team server's route")
    .option("--route", "add the route for deployed previews")
    .option("--workflow", "add the workflow that publishes the merge gate")
    .addHelpText(
      "after",
      examples("maple init", "maple init --yes --agent cursor,codex", "maple init --store github --route --workflow"),
    )
    .action(async (options) => {
      const { init } = await import("../init.ts");
      await init(options);
    });
}
