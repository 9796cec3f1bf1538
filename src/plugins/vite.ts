import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin, ResolvedConfig } from "vite";
import { isPreview } from "../config/deployment.ts";
import { tagHtml } from "../tagger/html.ts";
import { tagModule } from "../tagger/tag.ts";
import { devRoute, hostsOf } from "./dev-route.ts";
import {
  checkOptions,
  DEV_SCRIPT,
  type MapleOptions,
  OVERLAY_ASSET,
  overlayAssets,
  previewScript,
  type Script,
  scriptElement,
} from "./overlay-script.ts";
import { sourceRoot, taggablePath } from "./source-file.ts";

export type { MapleOptions };

/**
 * Tags elements with their source and adds the overlay: on the dev server, which also gets the route, and in a build
 * with `MAPLE_PREVIEW=1`. Any other build is left as it is.
 *
 * @example
 * export default defineConfig({ plugins: [maple(), react()] });
 */
export function maple(options: MapleOptions = {}): Plugin {
  checkOptions(options);
  let config: ResolvedConfig;
  let on: { root: string; script: Script } | undefined;

  return {
    name: "maple",
    enforce: "pre",
    apply: (_, { command }) => command === "serve" || isPreview(process.env),
    config: () => ({ server: { watch: { ignored: ["**/.maple/**"] } } }),

    configResolved(resolved) {
      config = resolved;
      // Vitest runs on a dev server too, and tags would end up in the project's snapshots.
      if (config.plugins.some(({ name }) => name.startsWith("vitest"))) return;
      const script =
        config.command === "serve" ? DEV_SCRIPT : previewScript(config.base + OVERLAY_ASSET, options, config.root);
      on = { root: sourceRoot(config.root), script };
    },

    async configureServer({ middlewares }) {
      if (on) middlewares.use(await devRoute(config.root, hostsOf(config.server.allowedHosts ?? [])));
    },

    async configurePreviewServer({ middlewares }) {
      if (!existsSync(resolve(config.root, config.build.outDir, OVERLAY_ASSET))) return;
      middlewares.use(await devRoute(config.root, hostsOf(config.preview.allowedHosts ?? [])));
    },

    transform: {
      order: "pre",
      filter: { id: { include: /\.([cm]?js|[jt]sx|vue|svelte)(\?|$)/, exclude: /\/node_modules\// } },
      handler(code, id) {
        const [file = id] = id.split("?");
        const path = on && taggablePath(on.root, file, code);
        return on && path ? tagModule(code, { file, path, script: scriptElement(on.script) }) : undefined;
      },
    },

    transformIndexHtml: {
      order: "pre",
      handler(html, { filename }) {
        if (!on) return html;
        const path = taggablePath(on.root, filename, html);
        return {
          html: path ? tagHtml(html, path) : html,
          tags: [{ tag: "script", attrs: { ...on.script, "vite-ignore": true }, injectTo: "head-prepend" }],
        };
      },
    },

    async generateBundle() {
      if (config.build.ssr || config.build.lib) return;
      for (const [fileName, source] of await overlayAssets()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
