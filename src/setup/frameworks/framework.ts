import type { InitPlan } from "../init/plan.ts";

/** A folder with a package.json, and what that depends on. */
export interface AppFolder {
  folder: string;
  dependencies: Record<string, string>;
}

/** How `init` sets Maple up in one kind of app, and how `doctor` sees that it did. */
export interface Framework {
  name: string;
  /** The package that an app of this kind depends on. */
  dependency: string;
  /** Set for a bundler, which projects also install for their tests and tools. */
  isBundler?: boolean;
  /** The command that builds a preview, if the usual build never does. */
  previewCommand?: string;
  /** Its config file, if the folder has one. */
  configFile(folder: string): string | undefined;
  hasPlugin(folder: string): boolean;
  /** False if the app has no place for the plugin. */
  planPlugin(plan: InitPlan, app: AppFolder): boolean;
  /** Plans the previews' route. False, or left out, if the app has no server. */
  planRoute?(plan: InitPlan, app: AppFolder): boolean;
}
