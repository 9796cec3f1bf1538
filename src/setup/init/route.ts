import { existsSync } from "node:fs";
import { join } from "node:path";
import type { AppPackage, ProjectLayout } from "../project.ts";
import { type InitPlan, planFile } from "./plan.ts";

const IMPORT = 'import { handlerFromEnv } from "maple-loop/route";\n\n';
const HANDLER = `${IMPORT}const handler = handlerFromEnv(process.env);\n`;

/** The route's file, placed by the framework's convention or else by the host's. */
function routeFileFor({ folder, framework, dependencies }: AppPackage): { path: string; text: string } | undefined {
  const has = (...paths: string[]) => paths.some((path) => existsSync(join(folder, path)));
  const language = has("tsconfig.json") ? "ts" : "js";
  const event = language === "ts" ? "{ request }: { request: Request }" : "{ request }";

  if (framework?.entry === "next") {
    // Next.js ignores src/ once app/ or pages/ stands beside it.
    const base = has("src/app", "src/pages") && !has("app", "pages") ? "src/" : "";
    const methods = "export { handler as GET, handler as POST, handler as PATCH, handler as DELETE };";
    return { path: `${base}app/api/maple/[...path]/route.${language}`, text: `${HANDLER}\n${methods}\n` };
  }
  if ("@sveltejs/kit" in dependencies) {
    const text = `${HANDLER}\nexport const fallback = (${event}) => handler(request);\n`;
    return { path: `src/routes/api/maple/[...path]/+server.${language}`, text };
  }
  if (has("netlify.toml", "netlify")) {
    const text = `${HANDLER}\nexport default handler;\n\nexport const config = { path: "/api/maple/*" };\n`;
    return { path: `netlify/functions/maple.m${language}`, text };
  }
  return undefined;
}

/** Plans the route for deployed previews. A dev server gets its route from the build plugin. */
export function planRoute(plan: InitPlan, { app }: ProjectLayout): void {
  const route = routeFileFor(app);
  if (route) {
    planFile(plan, join(app.folder, route.path), "the previews' route", route.text);
    return;
  }
  const reason = "has no server that init knows, so send every request under /api/maple to this handler in yours";
  plan.byHand.push({ file: app.folder, reason, lines: HANDLER, damaged: false });
}
