import { join } from "node:path";
import { Damaged } from "../edit/text.ts";
import { LAUNCHER_PATH, launcherScript } from "../launcher/script.ts";
import { type ProjectLayout, posixRelative } from "../project.ts";
import { type InitPlan, planEdit } from "./plan.ts";

/** The line that says where Maple is installed. The project's formatter may have changed its quotes. */
const INSTALLED_IN_LINE = /^const INSTALLED_IN =\s*(?<quote>["'])(?<folder>.*)\k<quote>/m;

/** Only that line is kept current, so that `init` does not undo the work of a formatter or a person. */
function withInstalledIn(script: string, installedIn: string): string {
  const current = INSTALLED_IN_LINE.exec(script)?.groups?.folder;
  if (current === undefined) throw new Damaged("is not Maple's launcher, or has lost its INSTALLED_IN line");
  if (current === installedIn) return script;
  return script.replace(INSTALLED_IN_LINE, () => `const INSTALLED_IN = ${JSON.stringify(installedIn)}`);
}

export function planLauncher(plan: InitPlan, { root, top, installedIn }: ProjectLayout): void {
  const file = join(root, LAUNCHER_PATH);
  const fromRoot = posixRelative(root, join(top, installedIn)) || ".";
  planEdit(plan, {
    file,
    purpose: "starts the server and the hook",
    edit: (text) => (text.trim() ? withInstalledIn(text, fromRoot) : launcherScript(fromRoot)),
  });
}
