import { limitsOf, toolWithoutPlugin } from "../frameworks/other-stacks.ts";
import { storybook } from "../frameworks/storybook.ts";
import { mapleCommand, type ProjectLayout, posixRelative } from "../project.ts";
import type { InitPlan } from "./plan.ts";

export function planBuildPlugin(plan: InitPlan, project: ProjectLayout): void {
  for (const app of project.storybooks) storybook.planPlugin(plan, app);
  if (project.candidates.length > 0) {
    const apps = project.candidates.map((app) => posixRelative(project.top, app.folder)).join(", ");
    plan.notes.push(`This workspace has several apps (${apps}). Run init in each one that is to get the build plugin.`);
    return;
  }
  if (project.app.framework?.planPlugin(plan, project.app)) {
    plan.notes.push(...limitsOf(project.app));
    return;
  }
  const tool = toolWithoutPlugin(project.app);
  const problem = tool ? `Maple has no build plugin for ${tool}` : "No config was found that takes the build plugin";
  const command = mapleCommand(project, "review <url>");
  plan.notes.push(
    `${problem}, so the app has no overlay and its elements no file and line. \`${command}\` adds the overlay to any running site.`,
  );
}
