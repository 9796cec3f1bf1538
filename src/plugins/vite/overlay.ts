import type { Environment, Plugin, ResolvedConfig } from "vite";
import {
  type MapleOptions,
  overlayAssets,
  overlayFrom,
  type ScriptAttributes,
  scriptLoader,
} from "../overlay-script.ts";
import { isTestRun, scriptFor, WHEN_REVIEWED } from "./reviewed.ts";

/** Every page of a dev server loads this, also one that a framework renders without Vite's HTML hooks. */
const VITE_CLIENT = /\/vite\/dist\/client\/client\.mjs(\?|$)/;

/** Adds the overlay's script to each page, and its files to a preview's build. */
export function overlayPlugin(options: MapleOptions): Plugin {
  let config: ResolvedConfig;
  let script: ScriptAttributes | undefined;
  let hasHtml = false;

  function isForPages(environment: Environment | undefined): boolean {
    if (config.build.lib || environment?.name === "serviceWorker") return false;
    // Vite 5 has no environments.
    return environment ? environment.config.consumer === "client" : !config.build.ssr;
  }

  return {
    name: "maple:overlay",
    ...WHEN_REVIEWED,

    configResolved(resolved) {
      config = resolved;
      if (!isTestRun(config)) script = scriptFor(config, options);
    },

    transform: {
      order: "pre",
      filter: { id: VITE_CLIENT },
      handler(code, id) {
        return script && VITE_CLIENT.test(id) ? { code: `${code}\n${scriptLoader(script)}`, map: null } : undefined;
      },
    },

    transformIndexHtml: {
      order: "pre",
      handler(_, page) {
        if (!script) return undefined;
        hasHtml = true;
        const src = config.base === "./" ? overlayFrom(page.path) : script.src;
        return [{ tag: "script", attrs: { ...script, src, "vite-ignore": true }, injectTo: "head-prepend" }];
      },
    },

    // A framework that renders its own HTML gets the overlay from its entry modules.
    banner({ isEntry, fileName }) {
      if (!script || hasHtml || !isEntry || !isForPages(this.environment)) return "";
      return scriptLoader(script, `new URL(${JSON.stringify(overlayFrom(fileName))}, import.meta.url)`);
    },

    async generateBundle() {
      if (!isForPages(this.environment)) return;
      for (const [fileName, source] of await overlayAssets()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
