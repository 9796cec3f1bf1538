import { join } from "node:path";
import { NEXT_ROUTE_FILE, NEXT_ROUTE_TEXT, nextRouteFolder } from "../../plugins/next-route-file.ts";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { hasAny, languageOf, planRouteFile } from "./route-file.ts";

export const next: Framework = {
  name: "Next.js",
  dependency: "next",
  ...configModule("next.config", { entry: "next" }),
  planRoute(plan, { folder }) {
    if (nextRouteFolder(folder)) return true;
    // Next.js ignores src/ once app/ or pages/ stands beside it.
    const base = hasAny(folder, "src/app", "src/pages") && !hasAny(folder, "app", "pages") ? "src/" : "";
    return planRouteFile(plan, join(folder, `${base}${NEXT_ROUTE_FILE}.${languageOf(folder)}`), NEXT_ROUTE_TEXT);
  },
};
