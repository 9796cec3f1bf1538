import type { Command } from "commander";
import { examples } from "../examples.ts";

const COLOURS = { clear: "green", blocked: "red", neutral: "gray" } as const;
const NOTHING_TO_JUDGE = "There is no gate to publish: no open pull request has this job's commit or review.";

export function addGate(program: Command): void {
  program
    .command("gate")
    .description("Say whether the review lets the pull request merge; exit 1 if not")
    .option("--branch <name>", "instead of MAPLE_BRANCH or the branch checked out")
    .option("--publish", "publish the verdict as maple/visual-review, and exit 0 if that worked")
    .option("--json", "print JSON")
    .addHelpText("after", examples("maple gate", "MAPLE_PULL_REQUEST=57 maple gate --publish"))
    .action(async (options: { branch?: string; publish?: boolean; json?: boolean }) => {
      const { runGate } = await import("../gate.ts");
      const { printAnswer } = await import("../answer.ts");
      const { paint } = await import("../output.ts");
      await printAnswer(
        options,
        async (project) => {
          const judgement = await runGate(project, options);
          if (!judgement) return { json: null, hints: [NOTHING_TO_JUDGE] };
          const { verdict, branch, sha, sharedWith, lackingFix, hints } = judgement;
          if (verdict.conclusion === "blocked" && !options.publish) process.exitCode = 1;
          const published = options.publish ? [`Published maple/visual-review on ${sha?.slice(0, 7)}.`] : [];
          return { json: { ...verdict, branch, sha, sharedWith, lackingFix }, hints: [...hints, ...published] };
        },
        (verdict) => {
          if (!verdict) return "";
          const { conclusion, title, summary } = verdict;
          return `${paint(COLOURS[conclusion], `${conclusion}: ${title}`)}\n${paint("reset", summary)}`;
        },
      );
    });
}
