import { join } from "node:path";
import {
  NEXT_ROUTE_FILE,
  NEXT_ROUTE_TEXT,
  nextRouteFolder,
  PAGES_ROUTE_FILE,
  PAGES_ROUTE_TEXT,
} from "../../plugins/next-route-file.ts";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { hasAny, languageOf, planRouteFile } from "./route-file.ts";

const config = configModule("next.config", { entry: "next" });

const NEEDED_AT_START =
  "`next start` reads the config, which now imports maple-loop. If your production server is installed without " +
  'devDependencies, move maple-loop to dependencies, or build with output: "standalone".';

export const next: Framework = {
  name: "Next.js",
  dependency: "next",
  ...config,
  planPlugin(plan, app) {
    if (!config.hasPlugin(app.folder)) plan.notes.push(NEEDED_AT_START);
    return config.planPlugin(plan, app);
  },
  planRoute(plan, { folder }) {
    if (nextRouteFolder(folder)) return true;
    // Next.js ignores src/ once app/ or pages/ stands beside it.
    const base = hasAny(folder, "src/app", "src/pages") && !hasAny(folder, "app", "pages") ? "src/" : "";
    // With an app/ folder, Next.js shows its own 404 page in place of the one in pages/.
    if (hasAny(folder, `${base}pages`) && !hasAny(folder, `${base}app`)) {
      return planRouteFile(plan, join(folder, base + PAGES_ROUTE_FILE), PAGES_ROUTE_TEXT);
    }
    return planRouteFile(plan, join(folder, `${base}${NEXT_ROUTE_FILE}.${languageOf(folder)}`), NEXT_ROUTE_TEXT);
  },
};
