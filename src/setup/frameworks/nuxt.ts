import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";

export const nuxt: Framework = {
  name: "Nuxt",
  dependency: "nuxt",
  ...configModule("nuxt.config", { entry: "vite", under: "vite" }),
};
