import { join } from "node:path";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { HANDLER, hasAny, languageOf, planRouteFile } from "./route-file.ts";

const METHODS = "export { handler as GET, handler as POST, handler as PATCH, handler as DELETE };";

export const next: Framework = {
  name: "Next.js",
  dependency: "next",
  ...configModule("next.config", { entry: "next" }),
  planRoute(plan, { folder }) {
    // Next.js ignores src/ once app/ or pages/ stands beside it.
    const base = hasAny(folder, "src/app", "src/pages") && !hasAny(folder, "app", "pages") ? "src/" : "";
    const file = join(folder, `${base}app/api/maple/[...path]/route.${languageOf(folder)}`);
    return planRouteFile(plan, file, `${HANDLER}\n${METHODS}\n`);
  },
};
