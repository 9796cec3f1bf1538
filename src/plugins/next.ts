import { existsSync, readdirSync, realpathSync } from "node:fs";
import { isPreview } from "../config/deployment.ts";
import { PAIR_PATH } from "../loopback/pairing/link.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { NEXT_DOCUMENT } from "./next-document.ts";
import { startNextRoute } from "./next-route.ts";
import {
  NEXT_ROUTE_FILE,
  NEXT_ROUTE_TEXT,
  nextRouteFolder,
  PAGES_ROUTE_FILE,
  PREVIEW_EXTENSIONS,
} from "./next-route-file.ts";
import { type TurbopackSettings, withTurbopackRule } from "./next-turbopack.ts";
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
import { tagRule } from "./tag-rule.ts";

export type { MapleOptions };

type Rewrites = object[] | { beforeFiles?: object[] };
type WebpackConfig = { module: { rules: unknown[] } };

/** The settings that Maple reads or adds to. */
interface NextConfig extends TurbopackSettings {
  basePath?: string;
  allowedDevOrigins?: string[];
  pageExtensions?: string[];
  transpilePackages?: string[];
  webpack?: ((config: WebpackConfig, context: unknown) => WebpackConfig) | null;
  rewrites?(): Rewrites | Promise<Rewrites>;
}

const NO_ROUTE = `Maple: this preview has no route, so it will show no overlay. Run \`maple init --route\`, or create ${NEXT_ROUTE_FILE}.ts:

${NEXT_ROUTE_TEXT.replace(/^(?=.)/gm, "  ")}
Or name a team server: withMaple(config, { route: "https://maple.example.com/api/maple" }).
`;

/** What Next.js has by default. */
const PAGE_EXTENSIONS = ["tsx", "ts", "jsx", "js"];

const inProject = (path: string) => [path, `src/${path}`].find((place) => existsSync(place));

function pagesWithoutDocument(): string | undefined {
  const dir = inProject("pages");
  return dir && !readdirSync(dir).some((name) => name.startsWith("_document")) ? realpathSync(dir) : undefined;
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

function routeFileSettings({ pageExtensions = PAGE_EXTENSIONS, transpilePackages = [] }: NextConfig): NextConfig {
  return {
    pageExtensions: [...PREVIEW_EXTENSIONS, ...pageExtensions],
    // The Pages Router leaves packages out of its bundles, and only a bundled route learns the base path.
    ...(inProject(PAGES_ROUTE_FILE) && { transpilePackages: [...transpilePackages, "maple-loop"] }),
  };
}

function extend(config: NextConfig, options: MapleOptions): NextConfig {
  const building = process.argv.includes("build");
  const dev = process.env.NODE_ENV === "development" && !building;
  if (!dev && !isPreview(process.env)) return config;
  const hasRoute = options.route || nextRouteFolder(process.cwd());
  if (building && !hasRoute) console.warn(NO_ROUTE);

  const ownRoute = (config.basePath ?? "") + ROUTE_PATH;
  const route = (dev ? ownRoute : (options.route ?? ownRoute)).replace(/\/$/, "");
  const src = `${route}/overlay.js`;
  const script = dev ? devScript(process.cwd(), src) : previewScript(src, { ...options, route }, process.cwd());
  const dir = pagesWithoutDocument();
  const app = inProject("app");
  const tagging: LoaderOptions = {
    root: sourceRoot(process.cwd()),
    script: scriptElement(script),
    ...(app && { appDir: realpathSync(app) }),
    ...(inProject("pages") && { documentScript: script }),
    ...(dir && { pages: { dir, loader: scriptLoader(script) } }),
  };

  return {
    ...config,
    ...withTurbopackRule(config, tagging),
    webpack(standard, context) {
      const own = config.webpack?.(standard, context) ?? standard;
      const rule = tagRule(tagging);
      own.module.rules.push(rule, { test: NEXT_DOCUMENT, use: rule.use });
      return own;
    },
    ...(dev ? { rewrites: rewritesWithRoute(config) } : routeFileSettings(config)),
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
