import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../config/variables.ts";
import { gitSync } from "../../git/run.ts";
import type { Agent } from "../agents/agent.ts";
import { cannotBeWoken } from "../agents/waking.ts";
import { LAUNCHER_PATH } from "../launcher/script.ts";
import { mapleCommand, type ProjectLayout } from "../project.ts";
import { planAgent } from "./agent.ts";
import { planBuildPlugin } from "./build-plugin.ts";
import { chooseAgents, needsGitHub, type Wishes, wishedStore } from "./choices.ts";
import { planLauncher } from "./launcher.ts";
import { emptyPlan, type InitPlan } from "./plan.ts";
import { planRoute } from "./route.ts";
import { planSkills } from "./skills.ts";
import { tokenNameOf } from "./store.ts";
import { planWorkflows } from "./workflow.ts";

const ADD_COMMANDS = { npm: "npm install --save-dev", pnpm: "pnpm add -D", yarn: "yarn add -D", bun: "bun add -d" };

/** How to install Maple, if the agents would not find it yet. */
export function installAdvice({ installed, mapleSpec, packageManager, top }: ProjectLayout): string | undefined {
  if (installed) return undefined;
  if (existsSync(join(top, ".pnp.cjs"))) {
    return "Agents start Maple from node_modules: set `nodeLinker: node-modules` in .yarnrc.yml, and run `yarn install`.";
  }
  const command = mapleSpec
    ? `${packageManager} install`
    : `${ADD_COMMANDS[packageManager]} <Maple's git URL or tarball>`;
  return `Install maple-loop in this project: \`${command}\`.`;
}

/** A note for each changed file of the agents that a teammate or a worktree would never get. */
function ignoredSettings(plan: InitPlan, { root }: ProjectLayout, agents: readonly Agent[]): string[] {
  const files = new Set([LAUNCHER_PATH, ...agents.flatMap(({ server, hook }) => [server.file, hook.file])]);
  const changed = [...files].filter((file) => plan.changes.has(join(root, file)));
  const ignored = gitSync(root, "--no-literal-pathspecs", "check-ignore", ...changed)?.split("\n") ?? [];
  return ignored.map((file) => `Git ignores ${file}. For teammates and worktrees to get it, use \`git add --force\`.`);
}

/** How far a step of the plan gets by itself. */
type Reach = "changed" | "by hand" | "unchanged";

function reachOf(plan: InitPlan, step: () => void): Reach {
  const countEdits = () => [...plan.changes.values()].flatMap(({ purposes }) => purposes).length;
  const [edits, byHand] = [countEdits(), plan.byHand.length];
  step();
  if (plan.byHand.length > byHand) return "by hand";
  return countEdits() > edits ? "changed" : "unchanged";
}

/** `init` has seen no page, so its last words say how to. */
function pageCheck(project: ProjectLayout, plugin: Reach): string {
  const { folder, framework } = project.app;
  const check = `run \`${mapleCommand(project, "doctor <address>")}\` to check that the overlay loads and elements have a source.`;
  if (plugin === "by hand") return `Once you have added the build plugin by hand, start the dev server, and ${check}`;
  if (project.candidates.length > 0) return `Once an app has the build plugin, start its dev server, and ${check}`;
  if (plugin === "changed") return `Start the dev server, or restart it, and ${check}`;
  if (framework?.hasPlugin(folder)) return `While the dev server runs, ${check}`;
  return `Once a page has the overlay, ${check}`;
}

export function planInit(project: ProjectLayout, wishes: Wishes, env: Env): InitPlan {
  const plan = emptyPlan();
  const agents = chooseAgents(project, wishes);
  const tokens = new Set<string | undefined>();
  const onFiles: string[] = [];
  const plugin = reachOf(plan, () => planBuildPlugin(plan, project));
  const install = installAdvice(project);
  const stakes = plugin === "changed" ? "the app's config does not load, and no agent gets" : "no agent gets";
  if (install) plan.notes.unshift(`${install} Until then, ${stakes} Maple's tools.`);

  for (const agent of agents) {
    const store = wishedStore(project, agent, wishes, env);
    planAgent(plan, project, agent, store);
    tokens.add(tokenNameOf(store));
    if (store.MAPLE_STORE === "file") onFiles.push(agent.name);
  }
  planLauncher(plan, project);
  planSkills(plan, project.root, agents);
  const route = wishes.route ? reachOf(plan, () => planRoute(plan, project)) : undefined;
  const workflows = wishes.workflow ? reachOf(plan, () => planWorkflows(plan, project)) : undefined;
  if (route === "by hand") plan.notes.push("Previews cannot take comments until you have added their route by hand.");
  if (needsGitHub(wishes) && onFiles.length > 0) {
    const cure = mapleCommand(project, "init --store github");
    plan.notes.push(
      `Comments on pull requests do not reach ${onFiles.join(" or ")}, whose store is this machine's files. To change that, run \`${cure}\`.`,
    );
  }

  if (plan.changes.size === 0) {
    plan.notes.push(pageCheck(project, plugin));
    return plan;
  }
  plan.notes.push(...ignoredSettings(plan, project, agents));
  for (const token of tokens) {
    if (token) plan.notes.push(`Export ${token} in the shell that starts your agent.`);
  }
  plan.notes.push(...agents.map(({ firstUse }) => firstUse));
  for (const agent of agents.filter(({ wokenBy }) => !wokenBy)) {
    const { problem, fix } = cannotBeWoken(agent, mapleCommand(project, "work"));
    plan.notes.push(`${problem} ${fix}`);
  }
  if (wishes.route) plan.notes.push(`Let reviewers sign in on previews: \`${mapleCommand(project, "setup app")}\`.`);
  if (workflows) {
    const first = workflows === "by hand" ? "Finish the workflows by hand and merge them" : "Merge both workflows";
    plan.notes.push(`${first}, then make maple/visual-review a required check.`);
  }
  plan.notes.push(pageCheck(project, plugin));
  return plan;
}
