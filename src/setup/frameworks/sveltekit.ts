import { join } from "node:path";
import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { HANDLER, languageOf, planRouteFile } from "./route-file.ts";

export const sveltekit: Framework = {
  name: "SvelteKit",
  dependency: "@sveltejs/kit",
  ...configModule("vite.config", { entry: "vite" }),
  planRoute(plan, { folder }) {
    const language = languageOf(folder);
    const event = language === "ts" ? "{ request }: { request: Request }" : "{ request }";
    const text = `${HANDLER}\nexport const fallback = (${event}) => handler(request);\n`;
    return planRouteFile(plan, join(folder, `src/routes/api/maple/[...path]/+server.${language}`), text);
  },
};
