import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { labelOf } from "../../review/describe.ts";
import { examples } from "../examples.ts";

export function addReply(program: Command): void {
  program
    .command("reply")
    .description("Answer a comment without resolving it")
    .argument("<id>", "the comment's number or id")
    .argument("<text...>", "the reply, or - to read it from stdin")
    .option("--needs-answer", "ask as the agent: the stop hook lets the comment wait until a person answers")
    .option("--branch <name>", "whose comment a number means, instead of the branch checked out")
    .option("--json", "print the comment as JSON")
    .addHelpText("after", examples('maple reply 4 "Use the brand green."', "maple reply 4 - < reply.txt"))
    .action(
      async (id: string, words: string[], options: { needsAnswer?: boolean; branch?: string; json?: boolean }) => {
        const { replyToComment } = await import("../../agent/reply.ts");
        const { printAnswer } = await import("../answer.ts");
        const { needsAnswer, branch } = options;
        const body =
          words.join(" ") === "-" ? (await text(process.stdin)).replaceAll("\r\n", "\n").trim() : words.join(" ");
        await printAnswer(
          options,
          (project, run) =>
            replyToComment(project, needsAnswer || run ? "agent" : "person", { id, branch, body, needsAnswer }),
          (comment) => `Replied to ${labelOf(comment)}.`,
        );
      },
    );
}
