import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { BUILD_PACKAGES } from "../../plugins/angular/architect.ts";
import { FIRST_WITH_LOCATIONS } from "../../plugins/angular/locations.ts";
import { locatingTsconfig } from "../../plugins/angular/tsconfig-name.ts";
import { isBefore } from "../../plugins/angular/version.ts";
import { isTable, type Path, type Table, valueAt } from "../edit/format.ts";
import { json } from "../edit/json.ts";
import { CannotEdit, readText, withoutBom } from "../edit/text.ts";
import { type InitPlan, planEdit, planFile } from "../init/plan.ts";
import { vite } from "./bundlers.ts";
import type { AppFolder, Framework } from "./framework.ts";

const DEV_SERVER = "maple-loop:dev-server";
const BUILD = "maple-loop:build";
const BUILD_TARGET = "maple-build";
/** Analog builds Angular with a Vite config of the project's own. */
const ANALOG = "@analogjs/platform";
/** The package @angular/build, whose extension points the builders use, came with this version. */
const FIRST_MAJOR = 18;
const PURPOSE = "the builders for the dev server and for previews";
const BY_HAND = `"serve": { "builder": "${DEV_SERVER}" },\n"${BUILD_TARGET}": { "builder": "${BUILD}", "options": { "buildTarget": "::" } }\n`;
const USE_REVIEW =
  "`maple review <url>` adds the overlay to the running site, and the agent then searches for an element's text.";

interface WorkspaceApp {
  name: string;
  /** Where its targets are in angular.json. */
  at: Path;
  targets: Table;
}

const entriesOf = (value: unknown) => (isTable(value) ? Object.entries(value) : []);
const builderOf = (target: unknown) => valueAt(target, ["builder"]);
const isAngulars = (target: unknown, name: string) =>
  BUILD_PACKAGES.some((owner) => builderOf(target) === `${owner}:${name}`);

function configFile(folder: string): string | undefined {
  const file = join(folder, "angular.json");
  return existsSync(file) ? file : undefined;
}

function appsIn(text: string): WorkspaceApp[] {
  return entriesOf(json.parse(withoutBom(text)).projects).flatMap(([name, project]) => {
    if (!isTable(project) || project.projectType === "library") return [];
    const key = "targets" in project ? "targets" : "architect";
    const targets = project[key];
    return isTable(targets) && targets.build ? { name, at: ["projects", name, key], targets } : [];
  });
}

/** Undefined if angular.json cannot be read, which `planEdit` then reports. */
function readApps(file: string): WorkspaceApp[] | undefined {
  try {
    return appsIn(readText(file) ?? "");
  } catch (error) {
    if (error instanceof CannotEdit) return undefined;
    throw error;
  }
}

const isSupported = ({ targets }: WorkspaceApp) => isAngulars(targets.build, "application");

/**
 * The `build` target stays as it is: `ng add`, `ng update` and `ng test` go by the name of its builder, and production
 * does not depend on Maple. A preview is built by a target of its own, which runs that one.
 */
function addBuilders(text: string, { name, at, targets }: WorkspaceApp): string {
  const served = isAngulars(targets.serve, "dev-server")
    ? json.set(text, [...at, "serve", "builder"], DEV_SERVER)
    : text;
  if (BUILD_TARGET in targets) return served;
  return json.set(served, [...at, BUILD_TARGET], { builder: BUILD, options: { buildTarget: `${name}:build` } });
}

function planTsconfigs(plan: InitPlan, folder: string, { targets }: WorkspaceApp): void {
  const configurations = entriesOf(valueAt(targets.build, ["configurations"])).map(([, options]) => options);
  for (const options of [valueAt(targets.build, ["options"]), ...configurations]) {
    const tsConfig = valueAt(options, ["tsConfig"]);
    if (typeof tsConfig !== "string") continue;
    const settings = {
      extends: `./${basename(tsConfig)}`,
      angularCompilerOptions: { enableTemplateSourceLocations: true },
    };
    const text = `${JSON.stringify(settings, null, 2)}\n`;
    planFile(plan, join(folder, locatingTsconfig(tsConfig)), "each element's file and line", text);
  }
}

const previewCommandFor = (project: string) => `MAPLE_PREVIEW=1 ng run ${project}:${BUILD_TARGET}`;

function notesOn(app: WorkspaceApp): string[] {
  const { name, targets } = app;
  if (!isSupported(app)) {
    return [
      `${name} is built with ${builderOf(targets.build)}, and Maple needs Angular's application builder. ${USE_REVIEW}`,
    ];
  }
  const hasDevServer = isAngulars(targets.serve, "dev-server") || builderOf(targets.serve) === DEV_SERVER;
  const onServe = `${name} does not use Angular's own dev server, so \`ng serve\` has no overlay. ${USE_REVIEW}`;
  const onBuild = `Build previews with \`${previewCommandFor(name)}\`. \`ng build\` never has the overlay.`;
  return [...(hasDevServer ? [] : [onServe]), ...(BUILD_TARGET in targets ? [] : [onBuild])];
}

function planPlugin(plan: InitPlan, app: AppFolder): boolean {
  const { folder, dependencies } = app;
  if (ANALOG in dependencies) {
    plan.notes.push("On Vite, Angular's templates get no file and line, so the agent searches for an element's text.");
    return vite.planPlugin(plan, app);
  }
  const file = configFile(folder);
  if (!file) {
    plan.notes.push(`Maple's builders for Angular need an angular.json, and do not run under Nx. ${USE_REVIEW}`);
    return true;
  }
  if (isBefore(folder, FIRST_MAJOR)) {
    plan.notes.push(`Maple's builders need Angular ${FIRST_MAJOR} or later. ${USE_REVIEW}`);
    return true;
  }
  const edit = (text: string) => appsIn(text).filter(isSupported).reduce(addBuilders, text);
  planEdit(plan, { file, purpose: PURPOSE, edit, lines: BY_HAND });
  const apps = readApps(file) ?? [];
  for (const each of apps.filter(isSupported)) planTsconfigs(plan, folder, each);
  plan.notes.push(...apps.flatMap(notesOn));
  if (apps.some(isSupported) && isBefore(folder, ...FIRST_WITH_LOCATIONS)) {
    plan.notes.push(
      "Angular records each element's file and line from version 22.1 on. Until you update, the agent searches for an element's text.",
    );
  }
  return true;
}

export const angular: Framework = {
  name: "Angular",
  dependency: "@angular/core",
  previewCommand: previewCommandFor("<project>"),
  configFile,
  hasPlugin(folder) {
    const file = configFile(folder);
    const apps = (file && readApps(file)) || [];
    return apps.some(({ targets }) => builderOf(targets.serve) === DEV_SERVER) || vite.hasPlugin(folder);
  },
  planPlugin,
};
