import { join } from "node:path";
import { addPlugin, pluginExample } from "../edit/plugin.ts";
import { configFileOf } from "../frameworks.ts";
import { mapleCommand, type ProjectLayout, posixRelative } from "../project.ts";
import { type InitPlan, planEdit } from "./plan.ts";

export function planBuildPlugin(plan: InitPlan, project: ProjectLayout): void {
  const { folder, framework } = project.app;
  if (project.candidates.length > 0) {
    const apps = project.candidates.map((app) => posixRelative(project.top, app.folder)).join(", ");
    plan.notes.push(`This workspace has several apps (${apps}). Run init in each one that is to get the build plugin.`);
    return;
  }
  const existing = framework && configFileOf(folder, framework);
  // Some tools run webpack with a config of their own, and would ignore a new webpack.config file.
  if (!framework || (!existing && framework.entry === "webpack")) {
    const command = mapleCommand(project, "review <url>");
    plan.notes.push(
      `No Vite, Next.js or webpack config was found. \`${command}\` adds the overlay to any running site.`,
    );
    return;
  }
  const file = existing ?? join(folder, `${framework.config}.mjs`);
  const lines = pluginExample(framework);
  planEdit(plan, {
    file,
    purpose: "the build plugin",
    edit: (text) => (text.trim() ? addPlugin(file, text, framework) : lines),
    lines,
  });
}
