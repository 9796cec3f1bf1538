import { type Command, Option } from "commander";
import { AFTER_COMMAND, attachAsAsked, attachLater } from "../../project/after-process.ts";
import { labelOf, oneLine } from "../../review/describe.ts";
import { examples } from "../examples.ts";

interface Options {
  sha: string;
  note?: string;
  message?: string;
  byHand?: boolean;
  branch?: string;
  json?: boolean;
}

export function addResolve(program: Command): void {
  program
    .command("resolve")
    .description("Resolve a comment with the commit that fixes it")
    .argument("<id>", "the comment's number or id")
    .option("--sha <commit>", "the fix", "HEAD")
    .option("--note <text>", "what changed, for the reviewer")
    .addOption(new Option("--message <text>", "under `maple work`, the message of the fix's commit").hideHelp())
    .option("--by-hand", "settle it on your own word, so that the gate looks for no fix")
    .option("--branch <name>", "whose comment a number means, instead of the branch checked out")
    .option("--json", "print the comment as JSON")
    .addHelpText("after", examples('maple resolve 4 --note "The label now wraps."', "maple resolve 4 --by-hand"))
    .action(async (id: string, { json, byHand, message, ...request }: Options) => {
      const { resolveComment } = await import("../../agent/resolve.ts");
      const { printAnswer } = await import("../answer.ts");
      await printAnswer(
        { json },
        async (project, run) => {
          const session = { ...project, attachLater };
          if (!run) return resolveComment(session, { actor: "person", byHand }, { id, ...request });
          const { resolveInRun } = await import("../../work/run/resolve.ts");
          return resolveInRun(run, session, { id, message, ...request });
        },
        (comment) => oneLine(`Resolved ${labelOf(comment)} in ${comment.resolution?.sha.slice(0, 12)}.`, 100),
      );
    });
  program.command(`${AFTER_COMMAND} <resolve>`, { hidden: true }).action(async (resolve: string) => {
    const { openProject } = await import("../../project/open-project.ts");
    await attachAsAsked(resolve, () => openProject(process.cwd(), process.env));
  });
}
