import { createRequire } from "node:module";
import { join } from "node:path";
import { findModule } from "./config-module.ts";
import type { AppFolder } from "./framework.ts";
import { hasAny } from "./route-file.ts";

/** Tools that run a bundler with a config of their own, by their packages. */
const OWN_BUNDLER = {
  gatsby: "Gatsby",
  "@docusaurus/core": "Docusaurus",
  "react-scripts": "Create React App",
  "@vue/cli-service": "Vue CLI",
  "@rsbuild/core": "Rsbuild",
  "@rspack/cli": "Rspack",
  "@quasar/app-vite": "Quasar",
  "@quasar/app-webpack": "Quasar",
  "@umijs/max": "Umi",
  umi: "Umi",
  expo: "Expo",
  parcel: "Parcel",
};

/** Frameworks that may be built from the project's Vite config, and that write their pages' HTML themselves. */
const MAY_USE_VITE = {
  "@remix-run/dev": "Remix",
  "@solidjs/start": "SolidStart",
  "@builder.io/qwik": "Qwik",
  "@qwik.dev/core": "Qwik",
  "ember-source": "Ember",
  "@11ty/eleventy": "Eleventy",
  "laravel-vite-plugin": "Laravel",
  vike: "Vike",
  vitepress: "VitePress",
};

/** Libraries whose templates are not tagged: all, or those before a major version. */
const UNTAGGED = [
  { dependency: "svelte", name: "Svelte", before: 5 },
  { dependency: "vue", name: "Vue", before: 3 },
  { dependency: "lit", name: "Lit" },
  { dependency: "marko", name: "Marko" },
];

const nameAmong = (names: Record<string, string>, { dependencies }: AppFolder) =>
  Object.entries(names).find(([dependency]) => dependency in dependencies)?.[1];

/** The version that is installed, or else the one that package.json asks for. */
function majorOf({ folder, dependencies }: AppFolder, dependency: string): number | undefined {
  let version = dependencies[dependency];
  if (version === undefined) return undefined;
  try {
    version = String(createRequire(join(folder, "package.json"))(`${dependency}/package.json`).version);
  } catch {
    // It is not installed yet.
  }
  const major = /^[\^~]?(\d+)/.exec(version)?.[1];
  return major ? Number(major) : undefined;
}

export const isNuxt2 = (app: AppFolder) => majorOf(app, "nuxt") === 2;

/** The tool that builds an app, if it has no place for a plugin. Such an app may still have Vite, for its tests. */
export function toolWithoutPlugin(app: AppFolder): string | undefined {
  const { folder } = app;
  if (isNuxt2(app)) return "Nuxt 2";
  const hasViteConfig = findModule(folder, "vite.config") !== undefined;
  if (hasAny(folder, "index.html") && (hasViteConfig || "vite" in app.dependencies)) return undefined;
  if (findModule(folder, "webpack.config")) return undefined;
  return nameAmong(OWN_BUNDLER, app) ?? (hasViteConfig ? undefined : nameAmong(MAY_USE_VITE, app));
}

/** What the plugin does not do for an app that has it, or is not known to do. */
export function limitsOf(app: AppFolder): string[] {
  const untagged = UNTAGGED.flatMap(({ dependency, name, before }) => {
    if (!before) return dependency in app.dependencies ? name : [];
    const major = majorOf(app, dependency);
    return major !== undefined && major < before ? `${name} ${major}` : [];
  });
  const limits = untagged.map(
    (name) =>
      `Maple does not tag ${name} templates, so for their elements the agent gets guesses, not a file and line.`,
  );
  // VitePress beside an app is that app's manual.
  const framework = hasAny(app.folder, "index.html") ? undefined : nameAmong(MAY_USE_VITE, app);
  if (!framework) return limits;
  return [
    ...limits,
    `Maple is not tested with ${framework}, whose pages may lack the overlay, or get it too late for mocked states.`,
  ];
}
