import type { Plugin, ResolvedConfig } from "vite";
import { isPreview } from "../../config/deployment.ts";
import {
  devScript,
  type MapleOptions,
  OVERLAY_ASSET,
  previewScript,
  type ScriptAttributes,
} from "../overlay-script.ts";
import { appRoute } from "./app-route.ts";

/** What every part of the plugin has: it goes first, and only on a dev server or in a preview's build. */
export const WHEN_REVIEWED = {
  enforce: "pre",
  apply: (_, { command }) => command === "serve" || isPreview(process.env),
} satisfies Partial<Plugin>;

/** Vitest runs on a dev server too, and tags would end up in the project's snapshots. */
export const isTestRun = ({ plugins }: ResolvedConfig) => plugins.some(({ name }) => name.startsWith("vitest"));

export function scriptFor(config: ResolvedConfig, { route, project }: MapleOptions): ScriptAttributes {
  const { command, base, root } = config;
  if (command === "serve") return devScript(root);
  return previewScript(base + OVERLAY_ASSET, { route: route ?? appRoute(config), project }, root);
}
