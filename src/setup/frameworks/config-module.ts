import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { addPlugin, type PluginUse, pluginExample, usesPlugin } from "../edit/plugin.ts";
import { planEdit } from "../init/plan.ts";
import type { Framework } from "./framework.ts";

/** The module `name` in a folder, under whichever extension it has. */
export function findModule(folder: string, name: string): string | undefined {
  return ["js", "mjs", "ts", "cjs", "mts", "cts"]
    .map((extension) => join(folder, `${name}.${extension}`))
    .find(existsSync);
}

/** The part of a framework that takes the plugin in a module such as `vite.config.js`. `name` has no extension. */
export function configModule(name: string, use: PluginUse): Pick<Framework, "configFile" | "hasPlugin" | "planPlugin"> {
  return {
    configFile: (folder) => findModule(folder, name),
    hasPlugin(folder) {
      const file = findModule(folder, name);
      return file !== undefined && usesPlugin(readFileSync(file, "utf8"), use);
    },
    planPlugin(plan, { folder }) {
      const file = findModule(folder, name) ?? join(folder, `${name}.mjs`);
      const lines = pluginExample(use);
      const edit = (text: string) => (text.trim() ? addPlugin(file, text, use) : lines);
      planEdit(plan, { file, purpose: "the build plugin", edit, lines });
      return true;
    },
  };
}
