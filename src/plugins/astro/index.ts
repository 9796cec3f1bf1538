import { createRequire } from "node:module";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, ViteDevServer } from "vite";
import { isPreview } from "../../config/deployment.ts";
import { MapleError } from "../../review/error.ts";
import { ROUTE_PATH } from "../../route/core.ts";
import { writeOverlay } from "../overlay-output.ts";
import {
  checkOptions,
  devScript,
  type MapleOptions,
  OVERLAY_ASSET,
  previewScript,
  type ScriptAttributes,
  scriptElement,
} from "../overlay-script.ts";
import { astroPlugins, importFromRuntime } from "../vite/astro.ts";
import { previewRoutePlugin } from "../vite/preview-route.ts";
import { serverPlugin } from "../vite/server.ts";
import { tagsPlugin } from "../vite/tags.ts";
import { previewProxy } from "./preview-proxy.ts";
import type { AstroIntegration, AstroSettings, AstroSetup } from "./types.ts";

export interface MapleAstroOptions extends MapleOptions {
  /** Adds the route to a preview's build, at `/api/maple` under the app's base. The app needs an adapter. */
  mountRoute?: boolean | undefined;
}

const MIDDLEWARE = "virtual:maple/middleware";

function checkAstroOptions(options: MapleAstroOptions): void {
  checkOptions(options);
  if (!options.mountRoute || options.route === undefined) return;
  throw new MapleError("bad_route_option", {
    problem: "Maple has both the option mountRoute, which adds a route, and the option route, which names another.",
    fix: "Remove one of them from Astro's config.",
  });
}

function middlewarePlugin(script: ScriptAttributes): Plugin {
  const id = `\0${MIDDLEWARE}`;
  const onRequest = `addingScript(${JSON.stringify(scriptElement(script))})`;
  return {
    name: "maple:astro-middleware",
    resolveId: (source) => (source === MIDDLEWARE ? id : undefined),
    load: (asked) =>
      asked === id ? `${importFromRuntime("addingScript")}\nexport const onRequest = ${onRequest};` : undefined,
  };
}

function scriptOfPreview({ root, base, trailingSlash }: AstroSettings, options: MapleAstroOptions): ScriptAttributes {
  const under = (path: string) => posix.join("/", base, path);
  const route = options.mountRoute ? under(ROUTE_PATH) : options.route;
  const script = previewScript(under(OVERLAY_ASSET), { ...options, route }, fileURLToPath(root));
  // An adapter would redirect the overlay's requests to add the slash, which turns a POST into a GET.
  return options.mountRoute && trailingSlash === "always" ? { ...script, "data-maple-slash": "" } : script;
}

function mountRoute({ config, injectRoute }: AstroSetup): void {
  if (!config.adapter) {
    throw new MapleError("no_astro_adapter", {
      problem: "Maple's option mountRoute needs a server, and Astro's config has no adapter.",
      fix: "Add one with `astro add`, or remove the option and mount the route in a function of your host.",
    });
  }
  const entrypoint = createRequire(import.meta.url).resolve("maple-loop/internal/astro-route");
  injectRoute({ pattern: `${ROUTE_PATH}/[...path]`, entrypoint, prerender: false });
}

/** Whether the config also has Maple's Vite plugin, whose parts must not run twice. */
function hasVitePlugin({ vite }: AstroSettings): boolean {
  const plugins = (vite.plugins ?? []).flat(Number.POSITIVE_INFINITY) as (Plugin | null | undefined)[];
  return plugins.some((plugin) => plugin?.name === "maple");
}

/**
 * Tags elements with their source and adds the overlay to every page: on the dev server, which also gets the route, and
 * in a build with `MAPLE_PREVIEW=1`. Any other build is left as it is.
 *
 * @example
 * export default defineConfig({ integrations: [maple()] });
 */
export function maple(options: MapleAstroOptions = {}): AstroIntegration {
  checkAstroOptions(options);
  let devServer: ViteDevServer | undefined;

  async function setUp(setup: AstroSetup): Promise<void> {
    const { command, config, updateConfig } = setup;
    const addPlugins = (plugins: Plugin[]) => updateConfig({ vite: { plugins } });
    if (command === "preview") updateConfig({ vite: { preview: { proxy: await previewProxy(config) } } });
    if (!hasVitePlugin(config))
      addPlugins([serverPlugin(), tagsPlugin(options), previewRoutePlugin(), ...astroPlugins()]);

    const buildsPreview = command === "build" && isPreview(process.env);
    // Vitest loads Astro's config as a dev server does.
    if (!buildsPreview && (command !== "dev" || process.env.VITEST)) return;
    const script = buildsPreview ? scriptOfPreview(config, options) : devScript(fileURLToPath(config.root));
    addPlugins([middlewarePlugin(script)]);
    setup.addMiddleware({ order: "pre", entrypoint: MIDDLEWARE });
    if (buildsPreview && options.mountRoute) mountRoute(setup);
  }

  return {
    name: "maple-loop",
    hooks: {
      "astro:config:setup": setUp,
      "astro:server:setup"({ server }) {
        devServer = server as ViteDevServer;
      },
      // The pairing link follows Vite's list of addresses, which Astro does not print.
      "astro:server:start"() {
        if (devServer?.resolvedUrls?.network.length) devServer.printUrls();
      },
      // A site with no script of its own has no bundle for the browser that could carry these files.
      async "astro:build:done"({ dir }) {
        if (isPreview(process.env)) await writeOverlay(fileURLToPath(dir));
      },
    },
  };
}
