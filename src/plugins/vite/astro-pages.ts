import type { Plugin, ResolvedConfig } from "vite";
import { type MapleOptions, overlayAssets, scriptElement } from "../overlay-script.ts";
import { importFromRuntime } from "./astro.ts";
import { isTestRun, scriptFor, WHEN_REVIEWED } from "./reviewed.ts";

/** The module in which Astro joins an app's middleware: in Astro 5, and after it. */
const MIDDLEWARE = /^\0?(astro-internal|virtual:astro):middleware$/;
/** What Astro resolves that to in an app with no middleware. A build then leaves the module out. */
const NO_MIDDLEWARE = "\0noop-middleware";
const EXPORT = "export const onRequest =";

/**
 * Adds the overlay to Astro's pages where Maple is among `vite.plugins`. Only an integration may add middleware, so this
 * goes around the app's.
 */
export function astroPagesPlugin(options: MapleOptions): Plugin {
  let config: ResolvedConfig;
  let rendersPages = false;

  return {
    name: "maple:astro-pages",
    ...WHEN_REVIEWED,
    configResolved(resolved) {
      config = resolved;
    },

    resolveId: {
      order: "pre",
      filter: { id: MIDDLEWARE },
      async handler(id, importer, how) {
        if (!MIDDLEWARE.test(id)) return undefined;
        const resolved = await this.resolve(id, importer, how);
        return resolved?.id === NO_MIDDLEWARE ? id.replace(/^\0?/, "\0") : resolved;
      },
    },

    transform: {
      filter: { id: MIDDLEWARE },
      handler(code, id) {
        if (!MIDDLEWARE.test(id) || !code.includes(EXPORT) || isTestRun(config)) return undefined;
        rendersPages = true;
        const lines = [
          code.replace(EXPORT, "const ownMiddleware ="),
          importFromRuntime("addingScript"),
          `const addScript = addingScript(${JSON.stringify(scriptElement(scriptFor(config, options)))});`,
          `${EXPORT} (context, next) => addScript(context, () => ownMiddleware(context, next));`,
        ];
        return { code: lines.join("\n"), map: null };
      },
    },

    // Astro 5, which has no environment of this name, skips the browser's build for a site with no script.
    async generateBundle() {
      if (!rendersPages || !config.build.ssr || "prerender" in config.environments) return;
      for (const [fileName, source] of await overlayAssets()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
