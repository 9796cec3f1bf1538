import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { type InitPlan, planFile } from "./plan.ts";

export function planSkills(plan: InitPlan, root: string, agents: readonly Agent[]): void {
  // The package is found by its name, because bundling changes how deep inside it this file lies.
  const shipped = join(createRequire(import.meta.url).resolve("maple-loop/package.json"), "../plugin/skills");
  for (const folder of new Set(agents.map(({ skillsFolder }) => skillsFolder))) {
    for (const name of readdirSync(shipped)) {
      const text = readFileSync(join(shipped, name, "SKILL.md"), "utf8");
      planFile(plan, join(root, folder, name, "SKILL.md"), "a skill", text);
    }
  }
}
