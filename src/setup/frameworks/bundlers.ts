import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";
import { hasAny } from "./route-file.ts";

const viteConfig = configModule("vite.config", { entry: "vite" });

export const vite: Framework = {
  name: "Vite",
  dependency: "vite",
  isBundler: true,
  ...viteConfig,
  // With neither a config nor a page, Vite is there for the tests.
  planPlugin: (plan, app) =>
    (viteConfig.configFile(app.folder) !== undefined || hasAny(app.folder, "index.html")) &&
    viteConfig.planPlugin(plan, app),
};

const webpackConfig = configModule("webpack.config", { entry: "webpack" });

export const webpack: Framework = {
  name: "webpack",
  dependency: "webpack",
  isBundler: true,
  ...webpackConfig,
  // Some tools run webpack with a config of their own, and would ignore a new webpack.config file.
  planPlugin: (plan, app) => webpackConfig.configFile(app.folder) !== undefined && webpackConfig.planPlugin(plan, app),
};
