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
  if (project.app.framework?.planPlugin(plan, project.app)) return;
  const command = mapleCommand(project, "review <url>");
  plan.notes.push(`No Vite, Next.js or webpack config was found. \`${command}\` adds the overlay to any running site.`);
}
