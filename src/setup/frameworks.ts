import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PluginUse } from "./edit/plugin.ts";

export interface Framework extends PluginUse {
  name: string;
  /** The package that gives it away. */
  dependency: string;
  /** Its config file, without the extension. */
  config: string;
}

// Those that are built on another come before it.
const FRAMEWORKS: readonly Framework[] = [
  { name: "Next.js", dependency: "next", config: "next.config", entry: "next" },
  { name: "Astro", dependency: "astro", config: "astro.config", entry: "vite", under: "vite" },
  { name: "Nuxt", dependency: "nuxt", config: "nuxt.config", entry: "vite", under: "vite" },
  { name: "Vite", dependency: "vite", config: "vite.config", entry: "vite" },
  { name: "webpack", dependency: "webpack", config: "webpack.config", entry: "webpack" },
];

export function configFileOf(folder: string, { config }: Framework): string | undefined {
  return ["js", "mjs", "ts", "cjs", "mts", "cts"].map((end) => join(folder, `${config}.${end}`)).find(existsSync);
}

export function findFramework(folder: string, dependencies: Record<string, string>): Framework | undefined {
  const configured = FRAMEWORKS.filter((framework) => configFileOf(folder, framework));
  const depended = FRAMEWORKS.filter(({ dependency }) => dependency in dependencies);
  // Vite and webpack are also there for tests and tools, so each counts for less than a framework that is depended on.
  return depended.find(({ entry, under }) => entry === "next" || under) ?? configured[0] ?? depended[0];
}
