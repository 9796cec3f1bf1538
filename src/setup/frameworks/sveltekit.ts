import { readFileSync } from "node:fs";
import { join } from "node:path";
import { configModule, findModule } from "./config-module.ts";
import type { AppFolder, Framework } from "./framework.ts";
import { HANDLER, hasAny, languageOf, planRouteFile, requestParameter } from "./route-file.ts";

const ADAPTER_IMPORT = /^\s*import\b.*["']([^"']*adapter[^"']*)["']/gm;
const ROUTE_FILE = "src/routes/api/maple/[...path]/+server";

/** Goes by the config's imports first, since a project often keeps an adapter installed that it no longer uses. */
function isStatic({ folder, dependencies }: AppFolder): boolean {
  const imported = ["svelte.config", "vite.config"]
    .flatMap((name) => findModule(folder, name) ?? [])
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(ADAPTER_IMPORT)].map(([, name]) => name));
  const adapters = imported.length ? imported : Object.keys(dependencies).filter((name) => name.includes("adapter-"));
  return adapters.length > 0 && adapters.every((name) => name === "@sveltejs/adapter-static");
}

export const sveltekit: Framework = {
  name: "SvelteKit",
  dependency: "@sveltejs/kit",
  ...configModule("vite.config", { entry: "vite" }),
  planRoute(plan, app) {
    if (isStatic(app)) return false;
    if (hasAny(app.folder, `${ROUTE_FILE}.js`, `${ROUTE_FILE}.ts`)) return true;
    const language = languageOf(app.folder);
    const text = `${HANDLER}\nexport const fallback = (${requestParameter(language)}) => handler(request);\n`;
    return planRouteFile(plan, join(app.folder, `${ROUTE_FILE}.${language}`), text);
  },
};
