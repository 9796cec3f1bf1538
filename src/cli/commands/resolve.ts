import type { Command } from "commander";
import { AFTER_COMMAND, attachAsAsked, attachLater } from "../../project/after-process.ts";
import { oneLine } from "../../review/describe.ts";
import { examples } from "../examples.ts";

export function addResolve(program: Command): void {
  program
    .command("resolve")
    .description("Resolve a comment with the commit that fixes it")
    .argument("<id>", "the comment")
    .option("--sha <commit>", "the fix", "HEAD")
    .option("--note <text>", "what changed, for the reviewer")
    .option("--json", "print the comment as JSON")
    .addHelpText("after", examples('maple resolve loc_3f9a1c2b7d10 --note "The label now wraps."'))
    .action(async (id: string, { sha, note, json }: { sha: string; note?: string; json?: boolean }) => {
      const { resolveComment } = await import("../../agent/resolve.ts");
      const { printAnswer } = await import("../answer.ts");
      await printAnswer(
        { json },
        (project) => resolveComment({ ...project, attachLater }, "person", { id, sha, note }),
        (comment) => oneLine(`Resolved ${comment.id} in ${comment.resolution?.sha.slice(0, 12)}.`, 100),
      );
    });
  program.command(`${AFTER_COMMAND} <resolve>`, { hidden: true }).action(async (resolve: string) => {
    const { openProject } = await import("../../project/open-project.ts");
    await attachAsAsked(resolve, () => openProject(process.cwd(), process.env));
  });
}
