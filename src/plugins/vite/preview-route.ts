import { createRequire } from "node:module";
import type { Plugin } from "vite";
import { isPreview } from "../../config/deployment.ts";

const ENTRY = "maple-loop/preview-route";
const ROUTE_FILE = /\/api\/maple\/[^/]+(\/\+server)?\.[jt]s$/;
/** A build that is not minified names each of its modules in a comment, so this name says nothing of Maple. */
const NOT_FOUND = "\0not-found-handler";
const NOT_FOUND_CODE = 'export const handler = async () => Response.json({ error: "not_found" }, { status: 404 });';

/**
 * Decides what an app's route file imports: the route in a preview, and a 404 in production. Either is bundled, since
 * a server that was installed without its devDependencies has no Maple to import.
 */
export function previewRoutePlugin(): Plugin {
  return {
    name: "maple:preview-route",
    enforce: "pre",
    apply: "build",

    resolveId: {
      order: "pre",
      filter: { id: new RegExp(`^${ENTRY}$`) },
      handler(id) {
        if (id !== ENTRY) return undefined;
        if (!isPreview(process.env)) return NOT_FOUND;
        // A browser's bundle has the route file too, emptied of what only the server runs.
        return { id: createRequire(import.meta.url).resolve(ENTRY), moduleSideEffects: false };
      },
    },

    // SvelteKit deploys its server's source maps, and the route file's would have that file's text in it.
    transform: {
      filter: { id: ROUTE_FILE },
      handler(code, id) {
        const isUnused = !isPreview(process.env) && ROUTE_FILE.test(id) && code.includes(ENTRY);
        return isUnused ? { code, map: { mappings: "" } } : undefined;
      },
    },

    load: {
      filter: { id: new RegExp(`^${NOT_FOUND}$`) },
      handler: (id) => (id === NOT_FOUND ? NOT_FOUND_CODE : undefined),
    },
  };
}
