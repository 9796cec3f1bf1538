import { configModule } from "./config-module.ts";
import type { Framework } from "./framework.ts";

export const vite: Framework = {
  name: "Vite",
  dependency: "vite",
  isBundler: true,
  ...configModule("vite.config", { entry: "vite" }),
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
