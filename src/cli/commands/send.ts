import type { Command } from "commander";
import { examples } from "../examples.ts";

export function addSend(program: Command): void {
  program
    .command("send")
    .description("Send a guest's held words, or a check's finding, on to the agent, and print them")
    .argument("<id>", "the comment's number or id")
    .option("--branch <name>", "whose comment a number means, instead of the branch checked out")
    .option("--json", "print JSON")
    .addHelpText("after", examples("maple show 4", "maple send 4"))
    .action(async (id: string, options: { branch?: string; json?: boolean }) => {
      const { sendToAgent, sentPage } = await import("../send.ts");
      const { printAnswer } = await import("../answer.ts");
      await printAnswer(options, (project) => sendToAgent(project, id, options.branch), sentPage);
    });
}
