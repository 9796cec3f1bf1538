import type { Command } from "commander";
import { STATUSES, type Status } from "../../review/status.ts";
import { examples } from "../examples.ts";
import { severalOf } from "../several-of.ts";

export function addList(program: Command): void {
  program
    .command("list")
    .description("List a branch's comments, newest first")
    .option("--branch <name>", "instead of MAPLE_BRANCH or the branch checked out")
    .option("--status <statuses>", `only these: ${STATUSES.join(", ")}`, severalOf(STATUSES))
    .option("--json", "print JSON")
    .addHelpText("after", examples("maple list --status open,needs_reverify", "maple list --branch fix/header --json"))
    .action(async (options: { branch?: string; status?: Status[]; json?: boolean }) => {
      const { listComments } = await import("../../agent/list.ts");
      const { printAnswer } = await import("../answer.ts");
      const { commentTable } = await import("../comment-view.ts");
      const { HELD_HINT, withMarks } = await import("../marks.ts");
      await printAnswer(
        options,
        async (opened) => {
          const { project, marks } = withMarks(opened);
          const { json, hints } = await listComments(project, { branch: options.branch, statuses: options.status });
          const marksOf = await marks();
          const comments = json.map((comment) => ({ ...comment, ...marksOf(comment.id) }));
          return { json: comments, hints: comments.some(({ held }) => held) ? [...hints, HELD_HINT] : hints };
        },
        (comments) => (comments.length > 0 ? commentTable(comments) : "No comments."),
      );
    });
}
