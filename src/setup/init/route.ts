import { join } from "node:path";
import { HANDLER, hasAny, languageOf, planRouteFile } from "../frameworks/route-file.ts";
import type { ProjectLayout } from "../project.ts";
import type { InitPlan } from "./plan.ts";

function planHostFunction(plan: InitPlan, folder: string): boolean {
  if (!hasAny(folder, "netlify.toml", "netlify")) return false;
  const text = `${HANDLER}\nexport default handler;\n\nexport const config = { path: "/api/maple/*" };\n`;
  return planRouteFile(plan, join(folder, `netlify/functions/maple.m${languageOf(folder)}`), text);
}

/** Plans the route for deployed previews, by the framework's convention or else by the host's. */
export function planRoute(plan: InitPlan, { app, candidates }: ProjectLayout): void {
  if (candidates.length > 0) {
    plan.notes.push("No route was written. Run init with --route in each app that has previews.");
    return;
  }
  if (app.framework?.planRoute?.(plan, app) || planHostFunction(plan, app.folder)) return;
  const reason = "has no server that init knows, so send every request under /api/maple to this handler in yours";
  plan.byHand.push({ file: app.folder, reason, lines: HANDLER, damaged: false });
}
