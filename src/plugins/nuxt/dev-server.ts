import { isIP } from "node:net";
import { posix } from "node:path";
import type { ViteDevServer } from "vite";
import { pairedRoute } from "../../loopback/paired-route.ts";
import { networkOrigins } from "../../loopback/pairing/announce.ts";
import { hidePrivateFiles, type ServedFolder } from "../../loopback/private-files.ts";
import { asMiddleware, routeHosts } from "../dev-route.ts";
import { type CliProxy, cliProxyFrom, cliProxyOf, PROXY_ON_NETWORK } from "./cli-proxy.ts";
import type { Nuxt } from "./types.ts";

const cliProxies = new WeakMap<Nuxt, CliProxy | undefined>();

/** Nuxt tells how it listens before it starts Vite, so only a module can hear it. */
export function noteListener(nuxt: Nuxt): void {
  nuxt.hook("listen", async (_, listener) => {
    cliProxies.set(nuxt, await cliProxyOf(listener));
  });
}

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

  // Vite 5 leaves the list undefined.
  const allowedHosts = config.server.allowedHosts ?? [];
  const proxy = cliProxies.has(nuxt) ? cliProxies.get(nuxt) : cliProxyFrom(devServer, allowedHosts);
  if (proxy?.isOnNetwork) console.warn(PROXY_ON_NETWORK);
  const hosts = routeHosts(allowedHosts);
  const route = await pairedRoute({ cwd: rootDir, env: process.env, ...hosts, appPath, arrival: proxy?.arrival });
  middlewares.use(asMiddleware(route));
  if (!proxy) await route.announce(otherMachinesOrigins(devServer));
}
