import { readFileSync } from "node:fs";
import { namesAdapter, withMountedRoute } from "../edit/astro-route.ts";
import { planEdit } from "../init/plan.ts";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";

const integration = configModule("astro.config", { entry: "astro" });
const vitePlugin = configModule("astro.config", { entry: "vite" });

export const astro: Framework = {
  name: "Astro",
  dependency: "astro",
  ...integration,
  hasPlugin: (folder) => integration.hasPlugin(folder) || vitePlugin.hasPlugin(folder),
  planRoute(plan, { folder }) {
    const file = integration.configFile(folder);
    if (!file || !namesAdapter(file, readFileSync(file, "utf8"))) return false;
    const lines = "integrations: [maple({ mountRoute: true })]\n";
    planEdit(plan, { file, purpose: "the previews' route", edit: (text) => withMountedRoute(file, text), lines });
    return true;
  },
};
