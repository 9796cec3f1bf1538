import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { findRepository } from "../git/repository.ts";
import { gitSync } from "../git/run.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { agentsIn } from "./agents/all.ts";
import { readSettingsFile, stringsOf } from "./agents/entries.ts";
import { findFramework } from "./frameworks/all.ts";
import type { AppFolder, Framework } from "./frameworks/framework.ts";
import { storybook } from "./frameworks/storybook.ts";

const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"] as const;
export type PackageManager = (typeof PACKAGE_MANAGERS)[number];

export interface AppPackage extends AppFolder {
  framework: Framework | undefined;
}

export interface ProjectLayout {
  /** The top of the repository; outside git, the app's folder. */
  top: string;
  /** Where the agents' settings go. */
  root: string;
  app: AppPackage;
  /** The apps of a workspace, if there are several and it is not clear which one is meant. */
  candidates: AppPackage[];
  /** The packages that have a Storybook, of the app and of the workspace that the command ran in. */
  storybooks: AppPackage[];
  /** The folder that depends on Maple, from `top` and with forward slashes. */
  installedIn: string;
  /** The version, URL or path that its package.json gives for Maple. */
  mapleSpec: string | undefined;
  /** Whether Node can find the package, here or in the main checkout. */
  installed: boolean;
  packageManager: PackageManager;
}

export const posixRelative = (from: string, to: string) => relative(from, to).replaceAll(sep, "/");

/** A folder and each of its parents, as far as `top` or else the root of the file system. */
function upwards(folder: string, top?: string): string[] {
  const atEnd = dirname(folder) === folder || (top !== undefined && relative(top, folder) === "");
  return atEnd ? [folder] : [folder, ...upwards(dirname(folder), top)];
}

function readManifest(folder: string) {
  const file = join(folder, "package.json");
  try {
    return readSettingsFile(file);
  } catch (cause) {
    throw new MapleError("bad_manifest", { problem: `${file} ${messageOf(cause)}.`, fix: "Repair it first.", cause });
  }
}

/** A library installs a bundler for its Storybook, and has neither a config for it nor a page. */
function frameworkOf(app: AppFolder): Framework | undefined {
  const framework = findFramework(app);
  if (!storybook.configFile(app.folder)) return framework;
  const hasPages = framework?.configFile(app.folder) || existsSync(join(app.folder, "index.html"));
  return framework && (hasPages || !framework.isBundler) ? framework : storybook;
}

function readApp(folder: string): AppPackage {
  const { dependencies, devDependencies } = readManifest(folder);
  const app = { folder, dependencies: { ...stringsOf(dependencies), ...stringsOf(devDependencies) } };
  return { ...app, framework: frameworkOf(app) };
}

/** How many folders below the top of a workspace an app may be. */
const MAX_APP_DEPTH = 3;

function isAppManifest(file: string): boolean {
  const depth = file.split("/").length - 1;
  if (file.includes("node_modules") || file.includes("fixtures")) return false;
  return file.endsWith("/package.json") && depth <= MAX_APP_DEPTH;
}

const dependsOnMaple = ({ dependencies }: AppPackage) => "maple-loop" in dependencies;

/** The apps in a workspace. If some of them depend on Maple, the others are left out. Libraries come last. */
function appsBelow(folder: string): AppPackage[] {
  const isWorkspace = existsSync(join(folder, "pnpm-workspace.yaml")) || readManifest(folder).workspaces;
  if (!isWorkspace) return [];
  const files = gitSync(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")?.split("\0") ?? [];
  const apps = files
    .filter(isAppManifest)
    .map((file) => readApp(join(folder, dirname(file))))
    .filter(({ framework }) => framework);
  const withMaple = apps.filter(dependsOnMaple);
  const withPages = apps.filter(({ framework }) => framework !== storybook);
  return [withMaple, withPages].find((some) => some.length > 0) ?? apps;
}

const LOCKFILES = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
} as const;

function managerOf(folder: string): PackageManager | undefined {
  const declared = String(readManifest(folder).packageManager);
  const named = PACKAGE_MANAGERS.find((name) => declared.startsWith(`${name}@`));
  if (named) return named;
  for (const [lockfile, manager] of Object.entries(LOCKFILES)) {
    if (existsSync(join(folder, lockfile))) return manager;
  }
  return undefined;
}

/** The nearest folder that already has an agent's settings, or else the top of the repository. */
function settingsFolder(packageFolder: string, top: string): string {
  // Some people keep their home folder in git, but the settings there apply to all of their projects.
  const isHome = (folder: string) => relative(folder, homedir()) === "";
  const inUse = upwards(packageFolder, top).find((folder) => !isHome(folder) && agentsIn(folder).length > 0);
  return inUse ?? (isHome(top) ? packageFolder : top);
}

export function findProject(cwd: string): ProjectLayout {
  const repository = findRepository(cwd);
  const nearest = upwards(cwd, repository?.root).find((folder) => existsSync(join(folder, "package.json"))) ?? cwd;
  const top = repository?.root ?? nearest;
  const here = readApp(nearest);
  const below = appsBelow(nearest);
  const hasOwnConfig = here.framework !== storybook && here.framework?.configFile(nearest);
  const candidates = hasOwnConfig ? [] : below;
  const onlyCandidate = candidates.length === 1 ? candidates[0] : undefined;
  const app = onlyCandidate ?? here;

  const folders = upwards(app.folder, top);
  const dependent = [...folders.map(readApp), ...candidates].find(dependsOnMaple);
  const installedIn = posixRelative(top, (dependent ?? app).folder);
  return {
    top,
    root: settingsFolder(nearest, top),
    app,
    candidates: candidates.length > 1 ? candidates : [],
    storybooks: [...new Set([here, app])].filter(({ folder }) => storybook.configFile(folder)),
    installedIn,
    mapleSpec: dependent?.dependencies["maple-loop"],
    installed: [top, repository?.mainRoot ?? top]
      .flatMap((checkout) => upwards(join(checkout, installedIn)))
      .some((folder) => existsSync(join(folder, "node_modules/maple-loop/package.json"))),
    packageManager: folders.map(managerOf).find(Boolean) ?? "npm",
  };
}

const RUNNERS = { npm: "npx --no-install", pnpm: "pnpm exec", yarn: "yarn", bun: "bun run" };

/** A `maple` command as this project runs it. None of these looks in a registry. */
export const mapleCommand = ({ packageManager }: ProjectLayout, args: string) =>
  `${RUNNERS[packageManager]} maple ${args}`;
