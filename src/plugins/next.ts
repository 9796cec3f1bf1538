import { existsSync, readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isPreview } from "../config/deployment.ts";
import { PAIR_PATH } from "../loopback/pairing/link.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { startNextRoute } from "./next-route.ts";
import {
  checkOptions,
  devScript,
  type MapleOptions,
  previewScript,
  scriptElement,
  scriptLoader,
} from "./overlay-script.ts";
import { sourceRoot } from "./source-file.ts";
import type { LoaderOptions } from "./tag-loader.ts";
import { tagLoader, tagRule } from "./tag-rule.ts";

export type { MapleOptions };

type Rewrites = object[] | { beforeFiles?: object[] };
type WebpackConfig = { module: { rules: unknown[] } };

/** The settings that Maple reads or adds to. */
interface NextConfig {
  basePath?: string;
  allowedDevOrigins?: string[];
  turbopack?: { rules?: Record<string, unknown> };
  webpack?: ((config: WebpackConfig, context: unknown) => WebpackConfig) | null;
  rewrites?(): Rewrites | Promise<Rewrites>;
}

const NO_ROUTE = `Maple: this preview has no route, so it will show no overlay. Create app/api/maple/[...path]/route.ts:

  import { handlerFromEnv } from "maple-loop/route";
  const handler = handlerFromEnv(process.env);
  export { handler as GET, handler as POST, handler as PATCH, handler as DELETE };

Or name a team server: withMaple(config, { route: "https://maple.example.com/api/maple" }).
`;

const inProject = (path: string) => [path, `src/${path}`].find((place) => existsSync(place));

function pagesWithoutDocument(): string | undefined {
  const dir = inProject("pages");
  return dir && !readdirSync(dir).some((name) => name.startsWith("_document")) ? realpathSync(dir) : undefined;
}

const JSX_END = /<\/|\/>/.source;
/** A route may have no JSX, and only hand on another file's component. */
const DEFAULT_REEXPORT = /export\s*\{[^}]*default|export default \w+;?\s*$/.source;

function turbopackRule(options: LoaderOptions) {
  const { version } = createRequire(join(process.cwd(), "index.js"))("next/package.json");
  const loaders = [tagLoader(options)];
  // Each file that matches is sent to a Node process and back, so the rule is as narrow as the version allows.
  if (Number.parseInt(version, 10) < 16) return { foreign: false, default: { loaders } };
  const content = new RegExp(`${JSX_END}|${DEFAULT_REEXPORT}`);
  return { condition: { all: [{ not: "foreign" }, { content }] }, loaders };
}

function rewritesWithRoute({ rewrites, allowedDevOrigins = [], basePath = "" }: NextConfig) {
  let origin: Promise<string> | undefined;
  return async () => {
    origin ??= startNextRoute(process.cwd(), allowedDevOrigins, basePath);
    const server = await origin;
    const to = (path: string) => ({ source: ROUTE_PATH + path, destination: server + ROUTE_PATH + path });
    // `maple pair` knows nothing of a base path.
    const ours = [to("/:path*"), ...(basePath ? [{ ...to(PAIR_PATH), basePath: false }] : [])];
    const own = (await rewrites?.()) ?? [];
    if (Array.isArray(own)) return { beforeFiles: ours, afterFiles: own, fallback: [] };
    return { ...own, beforeFiles: [...ours, ...(own.beforeFiles ?? [])] };
  };
}

function extend(config: NextConfig, options: MapleOptions): NextConfig {
  const building = process.argv.includes("build");
  const dev = process.env.NODE_ENV === "development" && !building;
  if (!dev && !isPreview(process.env)) return config;
  const hasRoute = options.route || inProject("app/api/maple") || inProject("pages/api/maple");
  if (building && !hasRoute) console.warn(NO_ROUTE);

  const ownRoute = (config.basePath ?? "") + ROUTE_PATH;
  const route = (dev ? ownRoute : (options.route ?? ownRoute)).replace(/\/$/, "");
  const src = `${route}/overlay.js`;
  const script = dev ? devScript(process.cwd(), src) : previewScript(src, { route }, process.cwd());
  const dir = pagesWithoutDocument();
  const app = inProject("app");
  const tagging: LoaderOptions = {
    root: sourceRoot(process.cwd()),
    script: scriptElement(script),
    ...(app && { appDir: realpathSync(app) }),
    ...(dir && { pages: { dir, loader: scriptLoader(script) } }),
  };

  return {
    ...config,
    turbopack: {
      ...config.turbopack,
      rules: { "*.{tsx,jsx,js,mjs}": turbopackRule(tagging), ...config.turbopack?.rules },
    },
    webpack(standard, context) {
      const own = config.webpack?.(standard, context) ?? standard;
      own.module.rules.push(tagRule(tagging));
      return own;
    },
    ...(dev && { rewrites: rewritesWithRoute(config) }),
  };
}

/**
 * Tags elements with their source and adds the overlay, under Turbopack or webpack: in `next dev`, which also gets the
 * route, and in a build with `MAPLE_PREVIEW=1`. Any other build gets the configuration back as it was.
 *
 * @example
 * export default withMaple({ reactStrictMode: true });
 */
export function withMaple<Config extends object>(config: Config = {} as Config, options: MapleOptions = {}): Config {
  checkOptions(options);
  if (typeof config === "function") {
    const make = config as (...context: unknown[]) => NextConfig | Promise<NextConfig>;
    return (async (...context: unknown[]) => extend(await make(...context), options)) as Config;
  }
  if (config instanceof Promise) return config.then((own) => extend(own, options)) as Config;
  return extend(config, options) as Config;
}
