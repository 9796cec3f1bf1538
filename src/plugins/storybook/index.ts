// The addon `maple-loop/storybook`. Storybook calls each export by its name, with the value so far.

import { resolve } from "node:path";
import type { InlineConfig, PluginOption } from "vite";
import { isPreview } from "../../config/deployment.ts";
import { pairedRoute } from "../../loopback/paired-route.ts";
import { hidePrivateFiles } from "../../loopback/private-files.ts";
import { POLICY_TIMING } from "../../review/policy-timing.ts";
import { asMiddleware, type Middleware, routeHosts } from "../dev-route.ts";
import { emitOverlay } from "../overlay-output.ts";
import { checkOptions, devScript, OVERLAY_ASSET, previewScript, scriptElement } from "../overlay-script.ts";
import { projectDialect, sourceRoot } from "../source-file.ts";
import { tagRule } from "../tag-rule.ts";
import { maple } from "../vite/index.ts";
import type { PresetOptions, StorybookServer, StorybookWebpackConfig } from "./types.ts";

const projectOf = ({ configDir }: PresetOptions) => resolve(configDir, "..");
const isDev = ({ configType }: PresetOptions) => configType === "DEVELOPMENT";

/** Storybook's Vitest addon applies the presets too, and tags would end up in the project's snapshots. */
const isReviewed = (options: PresetOptions) => !process.env.VITEST && (isDev(options) || isPreview(process.env));

/** With Vite's builder, the Vite plugin adds the script and serves the route. */
async function usesVite({ presets }: PresetOptions): Promise<boolean> {
  const builder = (await presets.apply("core"))?.builder ?? "";
  return /builder-vite/.test(typeof builder === "string" ? builder : builder.name);
}

async function flattened(plugins: PluginOption): Promise<PluginOption[]> {
  const option = await plugins;
  return Array.isArray(option) ? (await Promise.all(option.map(flattened))).flat() : [option];
}

const isMaples = (plugin: PluginOption) => !!plugin && "name" in plugin && /^maple(:|$)/.test(plugin.name);

/** Puts the Vite plugin first. One from the app's own config keeps its options, unless the addon has any. */
export async function viteFinal(config: InlineConfig, options: PresetOptions): Promise<InlineConfig> {
  if (!isReviewed(options)) return config;
  const plugins = await flattened(config.plugins);
  const appsOwn = plugins.filter(isMaples);
  const { route, project } = options;
  const first = appsOwn.length > 0 && (route ?? project) === undefined ? appsOwn : maple({ route, project });
  return { ...config, plugins: [...first, ...plugins.filter((plugin) => !isMaples(plugin))] };
}

/** Tags elements, and puts the overlay's files in a preview's build. */
export function webpackFinal(config: StorybookWebpackConfig, options: PresetOptions): StorybookWebpackConfig {
  if (!isReviewed(options)) return config;
  const project = projectOf(options);
  const rule = tagRule({ root: sourceRoot(project), dialect: projectDialect(project) });
  return {
    ...config,
    module: { ...config.module, rules: [...(config.module?.rules ?? []), rule] },
    plugins: [...(config.plugins ?? []), ...(isDev(options) ? [] : [{ apply: emitOverlay }])],
  };
}

/** Adds the overlay's script to the frame that shows the stories. A build may be served from any folder. */
export async function previewHead(head: string | undefined, options: PresetOptions): Promise<string | undefined> {
  if (!isReviewed(options) || (await usesVite(options))) return head;
  checkOptions(options);
  const project = projectOf(options);
  const script = isDev(options) ? devScript(project) : previewScript(`./${OVERLAY_ASSET}`, options, project);
  return `${scriptElement(script)}\n${head ?? ""}`;
}

/** Storybook's pages have a policy and are never cached, so the overlay could not read it before a screenshot. */
const tellPolicy: Middleware = (request, response, next) => {
  const policy = response.getHeader("content-security-policy");
  if (policy && request.url?.startsWith("/iframe.html")) {
    response.appendHeader("server-timing", `${POLICY_TIMING};desc="${encodeURIComponent(String(policy))}"`);
  }
  next();
};

/** Serves the route, and keeps Maple's own files from `staticDirs`, which Storybook serves before the builder's. */
export async function experimental_devServer(server: StorybookServer, options: PresetOptions) {
  server.use(hidePrivateFiles());
  server.use(tellPolicy);
  if (await usesVite(options)) return server;
  const hosts = routeHosts((await options.presets.apply("core"))?.allowedHosts ?? []);
  server.use(asMiddleware(await pairedRoute({ cwd: projectOf(options), env: process.env, ...hosts })));
  return server;
}
