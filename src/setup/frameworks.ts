import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PluginUse } from "./edit/plugin.ts";

export interface Framework extends PluginUse {
  name: string;
  /** The package that an app of this kind depends on. */
  dependency: string;
  /** Its config file, without the extension. */
  config: string;
}

// The first match wins, so a framework comes before the bundler that it is built on.
const FRAMEWORKS: readonly Framework[] = [
  { name: "Next.js", dependency: "next", config: "next.config", entry: "next" },
  { name: "Astro", dependency: "astro", config: "astro.config", entry: "vite", under: "vite" },
  { name: "Nuxt", dependency: "nuxt", config: "nuxt.config", entry: "vite", under: "vite" },
  { name: "Vite", dependency: "vite", config: "vite.config", entry: "vite" },
  { name: "webpack", dependency: "webpack", config: "webpack.config", entry: "webpack" },
];

export function configFileOf(folder: string, { config }: Framework): string | undefined {
  return ["js", "mjs", "ts", "cjs", "mts", "cts"]
    .map((extension) => join(folder, `${config}.${extension}`))
    .find(existsSync);
}

export function findFramework(folder: string, dependencies: Record<string, string>): Framework | undefined {
  const configured = FRAMEWORKS.filter((framework) => configFileOf(folder, framework));
  const depended = FRAMEWORKS.filter(({ dependency }) => dependency in dependencies);
  // Projects also install Vite or webpack for tests and tools, so a full framework takes precedence over either.
  const fullFramework = depended.find(({ entry, under }) => entry === "next" || under !== undefined);
  return fullFramework ?? configured[0] ?? depended[0];
}
