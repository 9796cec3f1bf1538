import type { Plugin } from "vite";
import { tagHtml } from "../../tagger/html.ts";
import type { JsxDialect } from "../../tagger/jsx-use.ts";
import { TAGGABLE, tagModule } from "../../tagger/tag.ts";
import { type MapleOptions, scriptElement } from "../overlay-script.ts";
import { projectDialect, sourceRoot, taggablePath } from "../source-file.ts";
import { isTestRun, scriptFor, WHEN_REVIEWED } from "./reviewed.ts";

const templateLine = (code: string) => code.slice(0, code.search(/^<template/m)).split("\n").length;

/** Tags elements with their source. A document that is written in a module also gets the overlay's script here. */
export function tagsPlugin(options: MapleOptions): Plugin {
  let active: { root: string; script: string; dialect: JsxDialect | undefined } | undefined;
  const templateLines = new Map<string, number>();

  return {
    name: "maple:tags",
    ...WHEN_REVIEWED,

    configResolved(config) {
      if (isTestRun(config)) return;
      const script = scriptElement(scriptFor(config, options));
      active = { root: sourceRoot(config.root), script, dialect: projectDialect(config.root) };
    },

    transform: {
      order: "pre",
      filter: { id: /\.(js|cjs|mjs|jsx|tsx|vue|svelte)(\?|$)/ },
      handler(code, id) {
        const [file = id] = id.split("?");
        if (!active || !TAGGABLE.test(file)) return undefined;
        const path = taggablePath(active.root, file, code);
        if (!path) return undefined;
        if (file.endsWith(".vue")) templateLines.set(file, templateLine(code));
        return tagModule(code, { file, path, script: active.script, dialect: active.dialect });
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
        const path = active && taggablePath(active.root, page.filename, html);
        return path ? tagHtml(html, path) : html;
      },
    },
  };
}
