import type { Middleware } from "../dev-route.ts";
import type { MapleOptions } from "../overlay-script.ts";

// The parts of Storybook that the addon uses. Storybook is not a dependency, so its own types are not at hand.

/** What Storybook passes to each function of a preset. The addon's own options are among them. */
export interface PresetOptions extends MapleOptions {
  configDir: string;
  configType?: "DEVELOPMENT" | "PRODUCTION";
  presets: { apply(name: "core"): Promise<StorybookCore | undefined> };
}

export interface StorybookCore {
  builder?: string | { name: string };
  allowedHosts?: true | string[];
}

export interface StorybookServer {
  use(middleware: Middleware): unknown;
}

export interface StorybookWebpackConfig {
  module?: { rules?: unknown[] };
  plugins?: unknown[];
}
