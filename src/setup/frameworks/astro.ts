import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";

export const astro: Framework = {
  name: "Astro",
  dependency: "astro",
  ...configModule("astro.config", { entry: "vite", under: "vite" }),
};
