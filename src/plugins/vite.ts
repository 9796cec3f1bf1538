import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment, Plugin, ResolvedConfig } from "vite";
import { isPreview } from "../config/deployment.ts";
import { tagHtml } from "../tagger/html.ts";
import type { JsxDialect } from "../tagger/jsx-use.ts";
import { TAGGABLE, tagModule } from "../tagger/tag.ts";
import {
  checkOptions,
  DEV_SCRIPT,
  type MapleOptions,
  OVERLAY_ASSET,
  overlayAssets,
  overlayFrom,
  previewScript,
  type ScriptAttributes,
  scriptElement,
  scriptLoader,
} from "./overlay-script.ts";
import { projectDialect, sourceRoot, taggablePath } from "./source-file.ts";
import { hideFromRequests, mountRoute, refusePrivateModule } from "./vite-server.ts";

export type { MapleOptions };

/** Every page of a dev server loads this, also one that a framework renders without Vite's HTML hooks. */
const VITE_CLIENT = /\/vite\/dist\/client\/client\.mjs$/;

/** Where `vite preview` serves a build's pages from. SvelteKit tells Vite nothing of its own folder. */
function pagesFolder({ build, plugins }: ResolvedConfig): string {
  const kit = plugins.find(({ name }) => name === "vite-plugin-sveltekit-setup");
  return kit ? join(kit.api?.options?.kit?.outDir ?? ".svelte-kit", "output/client") : build.outDir;
}

const templateLine = (code: string) => code.slice(0, code.search(/^<template/m)).split("\n").length;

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
  let active: { root: string; script: ScriptAttributes; dialect: JsxDialect | undefined } | undefined;
  let hasHtml = false;
  const templateLines = new Map<string, number>();

  function isForPages(environment: Environment | undefined): boolean {
    if (config.build.lib) return false;
    // Vite 5 has no environments.
    return environment ? environment.config.consumer === "client" : !config.build.ssr;
  }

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
      active = { root: sourceRoot(config.root), script, dialect: projectDialect(config.root) };
    },

    // These three go before other plugins', which may give out files themselves.
    configureServer: {
      order: "pre",
      async handler(server) {
        hideFromRequests(server, [config.root, config.publicDir]);
        if (active) await mountRoute(server, config.server.allowedHosts);
      },
    },

    configurePreviewServer: {
      order: "pre",
      async handler(server) {
        const pages = resolve(config.root, pagesFolder(config));
        hideFromRequests(server, [pages]);
        if (existsSync(join(pages, OVERLAY_ASSET))) await mountRoute(server, config.preview.allowedHosts);
      },
    },

    load: {
      order: "pre",
      handler(id) {
        if (active && config.command === "serve") refusePrivateModule(id);
      },
    },

    transform: {
      order: "pre",
      filter: { id: /\.(js|cjs|mjs|jsx|tsx|vue|svelte)(\?|$)/ },
      handler(code, id) {
        const [file = id] = id.split("?");
        if (!active || !TAGGABLE.test(file)) return undefined;
        if (VITE_CLIENT.test(file)) return { code: `${code}\n${scriptLoader(active.script)}`, map: null };
        const path = taggablePath(active.root, file, code);
        if (!path) return undefined;
        if (file.endsWith(".vue")) templateLines.set(file, templateLine(code));
        return tagModule(code, { file, path, script: scriptElement(active.script), dialect: active.dialect });
      },
    },

    // Vue compiles a template again only if its own text changed. Its tags also change when a block above it grows.
    handleHotUpdate: {
      order: "post",
      async handler({ file, modules, read, server }) {
        if (!templateLines.has(file)) return undefined;
        const main = server.moduleGraph.getModuleById(file);
        if (!main || templateLines.get(file) === templateLine(await read())) return undefined;
        return [...new Set([...modules, main])];
      },
    },

    transformIndexHtml: {
      order: "pre",
      handler(html, page) {
        if (!active) return html;
        hasHtml = true;
        const path = taggablePath(active.root, page.filename, html);
        const src = config.base === "./" ? overlayFrom(page.path) : active.script.src;
        return {
          html: path ? tagHtml(html, path) : html,
          tags: [{ tag: "script", attrs: { ...active.script, src, "vite-ignore": true }, injectTo: "head-prepend" }],
        };
      },
    },

    // A framework that renders its own HTML gets the overlay from its entry modules.
    banner({ isEntry, fileName }) {
      if (!active || hasHtml || !isEntry || !isForPages(this.environment)) return "";
      return scriptLoader(active.script, `new URL(${JSON.stringify(overlayFrom(fileName))}, import.meta.url)`);
    },

    async generateBundle() {
      if (!isForPages(this.environment)) return;
      for (const [fileName, source] of await overlayAssets()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
