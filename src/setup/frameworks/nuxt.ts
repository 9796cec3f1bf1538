import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MOUNT_ROUTE, withMountedRoute } from "../edit/nuxt-route.ts";
import { planEdit } from "../init/plan.ts";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { hasAny } from "./route-file.ts";

const CONFIG = "nuxt.config";
const asModule = configModule(CONFIG, { entry: "nuxt" });
const asVitePlugin = configModule(CONFIG, { entry: "vite" });

const GENERATES = /"build"\s*:\s*"[^"]*\bnux[ti] generate\b/;
const isStaticSite = (folder: string) =>
  hasAny(folder, "package.json") && GENERATES.test(readFileSync(join(folder, "package.json"), "utf8"));

export const nuxt: Framework = {
  name: "Nuxt",
  dependency: "nuxt",
  ...asModule,
  hasPlugin: (folder) => asModule.hasPlugin(folder) || asVitePlugin.hasPlugin(folder),
  planRoute(plan, { folder }) {
    // The app has mounted the route itself.
    if (hasAny(folder, "server/api/maple")) return true;
    if (isStaticSite(folder)) return false;
    const file = asModule.configFile(folder) ?? join(folder, `${CONFIG}.mjs`);
    const edit = (text: string) => withMountedRoute(file, text);
    planEdit(plan, { file, purpose: "the previews' route", edit, lines: `${MOUNT_ROUTE},\n` });
    return true;
  },
};
