import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Plugin, PreviewServer, ResolvedConfig, ViteDevServer } from "vite";
import { pairedRoute } from "../../loopback/paired-route.ts";
import { hidePrivateFiles, isPrivateFile, NOT_SERVED, type ServedFolder } from "../../loopback/private-files.ts";
import { MapleError } from "../../review/error.ts";
import { asMiddleware, routeHosts } from "../dev-route.ts";
import { serveNuxt } from "../nuxt/dev-server.ts";
import { runningNuxt } from "../nuxt/running.ts";
import { OVERLAY_ASSET } from "../overlay-script.ts";
import { isTestRun, WHEN_REVIEWED } from "./reviewed.ts";
import { kitOptions } from "./sveltekit-options.ts";

type Server = ViteDevServer | PreviewServer;

/** `./` is a base too, which the servers take for the root. */
const baseOf = ({ config }: Server) => (config.base.startsWith("/") ? config.base : "/");

function hideFromRequests(server: Server, folders: readonly string[]): void {
  const served = [...new Set(["/", baseOf(server)])].flatMap((base): ServedFolder[] => [
    [`${base}@fs/`, process.platform === "win32" ? "" : "/"],
    ...folders.filter(Boolean).map((folder): ServedFolder => [base, folder]),
  ]);
  server.middlewares.use(hidePrivateFiles(served));
}

/** A module can also be asked for by an alias, or over the socket for hot updates, where no middleware sees it. */
function refusePrivateModule(id: string): void {
  // One loader ends a file's name at the first `?` or `#`, and another takes the whole id for a path.
  if (![id, id.replace(/[?#].*/s, "")].some(isPrivateFile)) return;
  throw new MapleError("private_file", {
    kind: "forbidden",
    problem: NOT_SERVED,
    fix: "Use `maple list` to read them.",
  });
}

async function mountRoute(server: Server, allowedHosts: true | readonly string[] = []): Promise<void> {
  const route = await pairedRoute({
    cwd: server.config.root,
    env: process.env,
    ...routeHosts(allowedHosts),
    appPath: baseOf(server),
  });
  server.middlewares.use(asMiddleware(route));

  // Vite clears the screen as it starts, so the link has to follow its own addresses. Its `u` key prints both again.
  const { printUrls } = server;
  server.printUrls = () => {
    printUrls.call(server);
    route.announce(server.resolvedUrls?.network.map((url) => new URL(url).origin) ?? []);
  };
}

/** Where `vite preview` serves a build's pages from. SvelteKit tells Vite nothing of its own folder. */
function pagesFolder(config: ResolvedConfig): string {
  const kit = kitOptions(config);
  // Vite 5 has no environments. TanStack Start and React Router name the folder only there.
  return kit ? join(kit.outDir, "output/client") : (config.environments?.client ?? config).build.outDir;
}

/** TanStack Start and React Router start a preview server during a build, to fetch pages from it. */
const isPrerendering = () => process.env.TSS_PRERENDERING === "true" || process.env.IS_RR_BUILD_REQUEST === "yes";

/** Serves the route from the dev server and from `vite preview`, and keeps Maple's own files from both. */
export function serverPlugin(nuxtOf = runningNuxt): Plugin {
  let config: ResolvedConfig;
  let servesModules = false;

  return {
    name: "maple",
    ...WHEN_REVIEWED,
    config: () => ({ server: { watch: { ignored: ["**/.maple/**"] } } }),

    configResolved(resolved) {
      config = resolved;
      servesModules = config.command === "serve" && !isTestRun(config);
    },

    // These three go before other plugins', which may give out files themselves.
    configureServer: {
      order: "pre",
      async handler(server) {
        hideFromRequests(server, [config.root, config.publicDir]);
        if (!servesModules) return;
        const nuxt = await nuxtOf(config);
        await (nuxt ? serveNuxt(server, nuxt) : mountRoute(server, config.server.allowedHosts));
      },
    },

    configurePreviewServer: {
      order: "pre",
      async handler(server) {
        const pages = resolve(config.root, pagesFolder(config));
        hideFromRequests(server, [pages]);
        if (existsSync(join(pages, OVERLAY_ASSET)) && !isPrerendering())
          await mountRoute(server, config.preview.allowedHosts);
      },
    },

    load: {
      order: "pre",
      handler(id) {
        if (servesModules) refusePrivateModule(id);
      },
    },
  };
}
