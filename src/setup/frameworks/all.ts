import { angular } from "./angular.ts";
import { astro } from "./astro.ts";
import { vite, webpack } from "./bundlers.ts";
import type { AppFolder, Framework } from "./framework.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { isNuxt2, toolWithoutPlugin } from "./other-stacks.ts";
import { reactRouter } from "./react-router.ts";
import { sveltekit } from "./sveltekit.ts";
import { tanstackStart } from "./tanstack-start.ts";

// The first match wins, so a framework comes before the bundler that it is built on.
const FRAMEWORKS: readonly Framework[] = [
  next,
  astro,
  nuxt,
  sveltekit,
  reactRouter,
  tanstackStart,
  angular,
  vite,
  webpack,
];

export function findFramework(app: AppFolder): Framework | undefined {
  const { folder, dependencies } = app;
  if (isNuxt2(app)) return undefined;
  const configured = FRAMEWORKS.filter(({ configFile }) => configFile(folder));
  const depended = FRAMEWORKS.filter(({ dependency }) => dependency in dependencies);
  const fullFramework = depended.find(({ isBundler }) => !isBundler);
  // Several frameworks share Vite's config file, so that file alone says only that this is a Vite app.
  const byConfig = configured.find(
    ({ configFile, isBundler }) => isBundler || configFile(folder) !== vite.configFile(folder),
  );
  const found = fullFramework ?? byConfig ?? depended[0];
  return found?.isBundler && toolWithoutPlugin(app) ? undefined : found;
}
