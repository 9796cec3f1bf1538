import { join } from "node:path";
import { HANDLER, hasAny, languageOf, planRouteFile } from "../frameworks/route-file.ts";
import type { ProjectLayout } from "../project.ts";
import type { InitPlan } from "./plan.ts";

const OWN_FUNCTION = `import { handlerFromEnv } from "maple-loop/route";

// Give it each Request whose path begins with /api/maple, and send its Response.
const handler = handlerFromEnv(process.env);
`;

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
  const reason =
    "has no server that init knows. Its previews need the route in a function of your host or in your own server, " +
    "unless you give the plugin a team server's address as its option `route`";
  plan.byHand.push({ file: app.folder, reason, lines: OWN_FUNCTION, damaged: false });
}
