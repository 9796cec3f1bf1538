import { isIP } from "node:net";
import { posix } from "node:path";
import type { ViteDevServer } from "vite";
import { pairedRoute } from "../../loopback/paired-route.ts";
import { networkOrigins } from "../../loopback/pairing/announce.ts";
import { hidePrivateFiles, type ServedFolder } from "../../loopback/private-files.ts";
import { asMiddleware, routeHosts } from "../dev-route.ts";
import type { Nuxt } from "./types.ts";

function otherMachinesOrigins({ host = "", port, https }: Nuxt["options"]["devServer"]): string[] {
  if (!port || !isIP(host)) return [];
  return networkOrigins({ address: host, port, family: `IPv${isIP(host)}` }, Boolean(https));
}

/**
 * Serves the route from `nuxt dev`. Every request passes through Vite's middleware on its own connection, before Nitro
 * forwards it to a worker, where each visitor would seem to be on this machine.
 */
export async function serveNuxt({ config, middlewares }: ViteDevServer, nuxt: Nuxt): Promise<void> {
  // Nuxt starts a second Vite for rendering, which gets no requests.
  if (config.build.ssr) return;
  const { rootDir, app, devServer } = nuxt.options;
  const appPath = posix.join("/", app.baseURL, "/");

  // It is Nitro that serves the public folders, of every layer and module, and it follows links.
  const served: ServedFolder[] = [];
  nuxt.hook("nitro:build:before", ({ options }) => {
    for (const { baseURL = "", dir } of options.publicAssets) served.push([posix.join(appPath, baseURL, "/"), dir]);
  });
  middlewares.use(hidePrivateFiles(served));

  const hosts = routeHosts(config.server.allowedHosts);
  const route = await pairedRoute({ cwd: rootDir, env: process.env, ...hosts, appPath });
  middlewares.use(asMiddleware(route));
  await route.announce(otherMachinesOrigins(devServer));
}
