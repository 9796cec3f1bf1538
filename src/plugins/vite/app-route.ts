import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import type { ResolvedConfig } from "vite";
import { ROUTE_PATH } from "../../route/core.ts";
import { kitOptions } from "./sveltekit-options.ts";

interface ReactRouterContext {
  reactRouterConfig: { basename: string; routes: Record<string, { path?: string }> };
}

function sveltekitBase(config: ResolvedConfig): string | undefined {
  const kit = kitOptions(config);
  return kit && existsSync(resolve(config.root, kit.files.routes, "api/maple")) ? kit.paths.base : undefined;
}

function reactRouterBase(config: ResolvedConfig): string | undefined {
  const context: ReactRouterContext | undefined = Reflect.get(config, "__reactRouterPluginContext");
  const { basename, routes = {} } = context?.reactRouterConfig ?? {};
  return Object.values(routes).some(({ path }) => path?.endsWith("api/maple/*")) ? basename : undefined;
}

function tanstackBase({ define, root }: ResolvedConfig): string | undefined {
  const base = define?.["process.env.TSS_ROUTER_BASEPATH"];
  const hasRoute = ["src", "app"].some((folder) => existsSync(join(root, folder, "routes/api/maple")));
  return base && hasRoute ? JSON.parse(base) : undefined;
}

/**
 * Where a preview finds the route. One that is a file of the app lies under the app's base path. One that a host
 * serves beside the app does not.
 */
export function appRoute(config: ResolvedConfig): string {
  return posix.join("/", sveltekitBase(config) ?? reactRouterBase(config) ?? tanstackBase(config) ?? "", ROUTE_PATH);
}
