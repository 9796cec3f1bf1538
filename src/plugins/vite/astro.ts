import { createRequire } from "node:module";
import type { Connect, Plugin, ResolvedConfig } from "vite";
import { MapleError } from "../../review/error.ts";
import { ASTRO_USE_PROP } from "../../review/use.ts";
import { ROUTE_PATH } from "../../route/core.ts";
import { tagAstro } from "../../tagger/astro.ts";
import { type AstroParser, astroParser } from "../../tagger/astro-parser.ts";
import { sourceRoot, taggablePath } from "../source-file.ts";
import { isTestRun, WHEN_REVIEWED } from "./reviewed.ts";

/** A component itself. Its scripts and styles are modules of their own, with `?astro` in their ids. */
const COMPONENT = /\.astro(\?container)?$/;
const IMPORTED_RENDERER = "renderComponent as $$renderComponent";
/** It has the same length, so that the source map stays true. */
const RENAMED_RENDERER = "renderComponent as $$astroComponents";
/** They answer 404 for a path that lacks the app's base or its trailing slash, and go before any plugin's middleware. */
const PATH_CHECKS = ["devBaseMiddleware", "devTrailingSlash"];

/** An import of what Maple runs inside Astro. By its path it is bundled, so a server does not need the package. */
export function importFromRuntime(specifier: string): string {
  const file = createRequire(import.meta.url).resolve("maple-loop/internal/astro");
  return `import { ${specifier} } from ${JSON.stringify(file.replaceAll("\\", "/"))};`;
}

function tagsPlugin(): Plugin {
  let config: ResolvedConfig;
  let project: { root: string; parse: AstroParser } | undefined;

  function tag(code: string, id: string) {
    if (!COMPONENT.test(id) || isTestRun(config)) return undefined;
    const file = id.replace(/\?container$/, "");
    project ??= { root: sourceRoot(config.root), parse: astroParser(`${config.root}/package.json`) };
    const path = taggablePath(project.root, file, code);
    return path ? tagAstro(code, { file, path, parse: project.parse }) : undefined;
  }

  return {
    name: "maple:astro-tags",
    ...WHEN_REVIEWED,
    configResolved(resolved) {
      config = resolved;
    },
    transform: { order: "pre", filter: { id: COMPONENT }, handler: tag },

    // Astro reloads the page unless only the styles differ from what it compiled, which had tags. An edit that moves a
    // tag then counts as a change of markup, as it must.
    handleHotUpdate: {
      order: "pre",
      handler(update) {
        if (!COMPONENT.test(update.file)) return;
        const { read } = update;
        update.read = async () => {
          const code = await read();
          return tag(code, update.file)?.code ?? code;
        };
      },
    },
  };
}

/** Has a compiled component call `recordingUses` wherever it would call Astro's `renderComponent`. */
function usesPlugin(): Plugin {
  return {
    name: "maple:astro-uses",
    ...WHEN_REVIEWED,
    // So it follows Astro's compiler, which comes before the user's plugins, and precedes any that renames imports.
    transform: {
      filter: { id: COMPONENT },
      handler(code, id) {
        if (!COMPONENT.test(id) || !code.includes(`"${ASTRO_USE_PROP}"`)) return undefined;
        if (!code.includes(IMPORTED_RENDERER)) {
          throw new MapleError("unknown_astro_output", {
            problem: `Maple cannot record the components in ${id}: this version of Astro compiles them in a new way.`,
            fix: "Update maple-loop, or take it out of Astro's config and use `maple review`.",
          });
        }
        const support = `${importFromRuntime("recordingUses as $$recordingUses")}
          function $$renderComponent(...parts) { return $$recordingUses($$astroComponents)(...parts); }`;
        return { code: `${code.replace(IMPORTED_RENDERER, () => RENAMED_RENDERER)}\n${support}`, map: null };
      },
    },
  };
}

/** Lets requests for the route past Astro's checks of a page's path. */
function routePathPlugin(): Plugin {
  return {
    name: "maple:astro-route-path",
    apply: "serve",
    configureServer: (server) => () => {
      for (const layer of server.middlewares.stack) {
        const check = layer.handle as Connect.NextHandleFunction;
        if (!PATH_CHECKS.includes(check.name)) continue;
        const unlessRoute: Connect.NextHandleFunction = (request, response, next) =>
          request.url?.startsWith(`${ROUTE_PATH}/`) ? next() : check(request, response, next);
        layer.handle = unlessRoute;
      }
    },
  };
}

/** What Astro needs beyond the Vite plugin's other parts. */
export function astroPlugins(): Plugin[] {
  return [tagsPlugin(), usesPlugin(), routePathPlugin()];
}
