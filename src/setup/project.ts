import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { findRepository } from "../git/repository.ts";
import { gitSync } from "../git/run.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { agentsIn } from "./agents/all.ts";
import { readSettingsFile, stringsOf } from "./agents/entries.ts";
import { configFileOf, type Framework, findFramework } from "./frameworks.ts";

export type PackageManager = "npm" | "pnpm" | "yarn" | "bun";

/** A folder with a package.json. */
export interface AppPackage {
  folder: string;
  dependencies: Record<string, string>;
  framework: Framework | undefined;
}

export interface ProjectLayout {
  /** The top of the repository; outside git, the app's folder. */
  top: string;
  /** Where the agents' settings go. */
  root: string;
  app: AppPackage;
  /** The apps of a workspace, where it is not clear which one is meant. */
  candidates: AppPackage[];
  /** The folder that depends on Maple, from `top` and with forward slashes. */
  installedIn: string;
  /** The version, URL or path by which it does. */
  mapleSpec: string | undefined;
  /** Whether Node can find the package, here or in the main checkout. */
  installed: boolean;
  packageManager: PackageManager;
}

export const posixRelative = (from: string, to: string) => relative(from, to).replaceAll(sep, "/");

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

function readApp(folder: string): AppPackage {
  const { dependencies, devDependencies } = readManifest(folder);
  const all = { ...stringsOf(dependencies), ...stringsOf(devDependencies) };
  return { folder, dependencies: all, framework: findFramework(folder, all) };
}

/** The apps below a workspace's top. Those that depend on Maple, if any do. */
function appsBelow(folder: string): AppPackage[] {
  const isWorkspace = existsSync(join(folder, "pnpm-workspace.yaml")) || readManifest(folder).workspaces;
  const files = isWorkspace ? gitSync(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard") : "";
  const apps = (files?.split("\0") ?? [])
    .filter((file) => /^([^/]+\/){1,3}package\.json$/.test(file) && !/node_modules|fixtures/.test(file))
    .map((file) => readApp(join(folder, dirname(file))))
    .filter(({ framework }) => framework);
  const withMaple = apps.filter(({ dependencies }) => "maple-loop" in dependencies);
  return withMaple.length > 0 ? withMaple : apps;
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
  const named = /^(npm|pnpm|yarn|bun)@/.exec(`${readManifest(folder).packageManager}`)?.[1] as
    | PackageManager
    | undefined;
  return named ?? Object.entries(LOCKFILES).find(([file]) => existsSync(join(folder, file)))?.[1];
}

export function findProject(cwd: string): ProjectLayout {
  const repository = findRepository(cwd);
  const nearest = upwards(cwd, repository?.root).find((folder) => existsSync(join(folder, "package.json"))) ?? cwd;
  const top = repository?.root ?? nearest;
  const here = readApp(nearest);
  const below = appsBelow(nearest);
  const hasOwnConfig = here.framework && configFileOf(nearest, here.framework);
  const candidates = hasOwnConfig ? [] : below;
  const app = (candidates.length === 1 && candidates[0]) || here;

  const folders = upwards(app.folder, top);
  const dependent = [...folders.map(readApp), ...candidates].find(({ dependencies }) => "maple-loop" in dependencies);
  const installedIn = posixRelative(top, (dependent ?? app).folder);
  // Some people keep their home folder in git, and its settings are for all of their projects.
  const ownFolders = upwards(nearest, top).filter((folder) => relative(folder, homedir()) !== "");
  const fallback = relative(top, homedir()) === "" ? nearest : top;
  return {
    top,
    root: ownFolders.find((folder) => agentsIn(folder).length > 0) ?? fallback,
    app,
    candidates: candidates.length > 1 ? candidates : [],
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
