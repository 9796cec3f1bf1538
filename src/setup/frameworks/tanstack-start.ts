import { join } from "node:path";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { HANDLER, hasAny, languageOf, planRouteFile } from "./route-file.ts";

const ROUTE = `import { createFileRoute } from "@tanstack/react-router";
${HANDLER}
export const Route = createFileRoute("/api/maple/$")({
  server: { handlers: { ANY: ({ request }) => handler(request) } },
});
`;

export const tanstackStart: Framework = {
  name: "TanStack Start",
  dependency: "@tanstack/react-start",
  ...configModule("vite.config", { entry: "vite" }),
  planRoute(plan, { folder }) {
    const routes = ["src/routes", "app/routes"].find((path) => hasAny(folder, path));
    if (!routes) return false;
    const file = join(folder, routes, `api/maple/$.${languageOf(folder)}`);
    planRouteFile(plan, file, ROUTE);
    if (plan.changes.has(file)) {
      plan.notes.push("Start the dev server once, so that TanStack Start adds the new route to its route tree.");
    }
    return true;
  },
};
