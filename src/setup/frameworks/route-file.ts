import { existsSync } from "node:fs";
import { join } from "node:path";
import { type InitPlan, planFile } from "../init/plan.ts";

/** The Vite plugin bundles this module into a preview, and replaces it with a 404 in any other build. */
export const HANDLER = 'import { handler } from "maple-loop/preview-route";\n';

export const hasAny = (folder: string, ...paths: string[]) => paths.some((path) => existsSync(join(folder, path)));

export const languageOf = (folder: string) => (hasAny(folder, "tsconfig.json") ? "ts" : "js");

/** The parameter of a route's function that takes the request out of the framework's event. */
export const requestParameter = (language: "ts" | "js") =>
  language === "ts" ? "{ request }: { request: Request }" : "{ request }";

export function planRouteFile(plan: InitPlan, file: string, text: string): true {
  planFile(plan, file, "the previews' route", text);
  return true;
}
