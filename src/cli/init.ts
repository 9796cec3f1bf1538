import { MapleError } from "../review/error.ts";
import { toolWithoutPlugin } from "../setup/frameworks/other-stacks.ts";
import { chooseAgents, type Wishes } from "../setup/init/choices.ts";
import { planInit } from "../setup/init/init.ts";
import { applyPlan } from "../setup/init/plan.ts";
import { findProject } from "../setup/project.ts";
import { findRemote } from "../setup/remote.ts";
import { hanging, paint } from "./output.ts";
import { byHandView, changeView } from "./plan-view.ts";

interface Options extends Wishes {
  yes?: boolean;
  dryRun?: boolean;
}

export async function init({ yes, dryRun, ...flags }: Options): Promise<void> {
  const project = findProject(process.cwd());
  const remote = findRemote(project.root);
  const found = [
    project.candidates.length > 0 ? "several apps" : (project.app.framework?.name ?? toolWithoutPlugin(project.app)),
    project.packageManager,
    remote && `${remote.owner}/${remote.repo} on GitHub`,
  ];
  console.log(paint("dim", `Found: ${found.filter(Boolean).join(", ")}`));

  const asks = !yes && !dryRun && process.stdin.isTTY && process.stdout.isTTY;
  const questions = asks ? await import("./init-questions.ts") : undefined;
  const wishes = (await questions?.askWishes(project, remote, flags)) ?? flags;
  const plan = planInit(project, wishes, process.env);
  const changes = [...plan.changes.values()];
  const agents = chooseAgents(project, wishes).map(({ name }) => name);
  console.log(paint("dim", `Agents: ${agents.join(", ")}\n`));
  for (const change of changes) console.log(changeView(change, dryRun === true));

  if (changes.length === 0) {
    console.log(plan.byHand.length > 0 ? "Nothing was changed." : "Nothing to change.");
  } else if (dryRun) {
    console.log("\nThis was a dry run: nothing was written.");
  } else {
    if (!yes && !questions) {
      const problem = "There is no terminal to ask in, so nothing was written.";
      throw new MapleError("no_terminal", { problem, fix: "Add --yes to make these changes." });
    }
    await questions?.askToWrite();
    applyPlan(plan);
    console.log(paint("green", `\nWrote ${changes.length} file${changes.length === 1 ? "" : "s"}.`));
  }

  for (const edit of plan.byHand) console.log(`\n${byHandView(edit)}`);
  const heading = dryRun && changes.length > 0 ? "Next, after a real run" : "Next";
  console.log([paint("bold", `\n${heading}`), ...plan.notes.map((note) => hanging("  - ", note))].join("\n"));
  if (plan.byHand.some(({ damaged }) => damaged)) process.exitCode = 1;
}
