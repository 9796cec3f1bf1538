import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { AngularBuildOptions, BuilderContext } from "./architect.ts";
import { locatingTsconfig } from "./tsconfig-name.ts";
import { isBefore } from "./version.ts";

/** The first version whose compiler has the option `enableTemplateSourceLocations`. */
export const FIRST_WITH_LOCATIONS = [22, 1] as const;

function obstacle({ tsConfig, aot }: AngularBuildOptions, workspaceRoot: string): string | undefined {
  if (isBefore(workspaceRoot, ...FIRST_WITH_LOCATIONS)) return "Angular's compiler records it from version 22.1 on.";
  if (aot === false) return 'Angular records it only with "aot": true.';
  const file = locatingTsconfig(tsConfig);
  return existsSync(resolve(workspaceRoot, file)) ? undefined : `${file} is missing. Run \`maple init\` to write it.`;
}

/**
 * Gives a build's options, changed so that Angular's compiler writes each element's place on it, or undefined if it
 * cannot. Maple does not write into the templates: no extension point sees them, and one more attribute would change
 * the ids of translated messages.
 */
export function turnOnLocations(options: AngularBuildOptions, { workspaceRoot, logger }: BuilderContext) {
  const reason = obstacle(options, workspaceRoot);
  if (reason) {
    logger.warn(`Maple cannot give each element's file and line. ${reason}`);
    return undefined;
  }
  // The compiler records no place outside the current folder, and `ng` can be run from any folder of a workspace.
  process.chdir(workspaceRoot);
  return { ...options, tsConfig: locatingTsconfig(options.tsConfig) };
}
