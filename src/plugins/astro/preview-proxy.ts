import { existsSync } from "node:fs";
import { finished } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import type { ProxyOptions } from "vite";
import { pairedRoute } from "../../loopback/paired-route.ts";
import { ROUTE_PATH } from "../../route/core.ts";
import { routeHosts } from "../dev-route.ts";
import { OVERLAY_ASSET } from "../overlay-script.ts";
import type { AstroSettings } from "./types.ts";

/**
 * Serves the route from `astro preview`, if the build is a static preview. That server takes no plugins, but it takes
 * Vite's proxy rules, and a rule may answer a request itself.
 */
export async function previewProxy(config: AstroSettings): Promise<Record<string, ProxyOptions>> {
  if (!existsSync(`${fileURLToPath(config.outDir)}/${OVERLAY_ASSET}`)) return {};
  const hosts = routeHosts(config.server.allowedHosts ?? []);
  const route = await pairedRoute({ cwd: fileURLToPath(config.root), env: process.env, ...hosts });
  const bypass: ProxyOptions["bypass"] = async (request, response) => {
    // A WebSocket's upgrade has no response.
    if (!response) return false;
    await route.serve(request, response);
    // A browser that leaves ends a stream of events early.
    await finished(response).catch(() => response.end());
    return request.url;
  };
  return { [`${ROUTE_PATH}/`]: { bypass } };
}
