import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addRouteEntry, usesFlatRoutes } from "../edit/route-config.ts";
import { literalSettings } from "../edit/settings.ts";
import { planEdit } from "../init/plan.ts";
import { configModule, findModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { HANDLER, languageOf, planRouteFile, requestParameter } from "./route-file.ts";

const PATH = "api/maple/*";

export const reactRouter: Framework = {
  name: "React Router",
  dependency: "@react-router/dev",
  ...configModule("vite.config", { entry: "vite" }),
  planRoute(plan, { folder }) {
    const { ssr, appDirectory = "app" } = literalSettings(findModule(folder, "react-router.config"));
    const appFolder = join(folder, String(appDirectory));
    const routes = findModule(appFolder, "routes");
    if (ssr === false || !routes) return false;

    const config = readFileSync(routes, "utf8");
    if (config.includes(PATH)) return true;
    const language = languageOf(folder);
    const loader = `export const loader = (${requestParameter(language)}) => handler(request);`;
    const text = `${HANDLER}\n${loader}\n\nexport const action = loader;\n`;
    if (usesFlatRoutes(config)) return planRouteFile(plan, join(appFolder, `routes/api.maple.$.${language}`), text);

    // Outside routes/, where another convention would take the file for a second route.
    const file = `maple-route.${language}`;
    const entry = `{ path: "${PATH}", file: "${file}" }`;
    const edit = (before: string) => addRouteEntry(routes, before, entry);
    planEdit(plan, { file: routes, purpose: "the previews' route", edit, lines: `${entry},\n` });
    return planRouteFile(plan, join(appFolder, file), text);
  },
};
