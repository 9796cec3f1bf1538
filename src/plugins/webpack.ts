import { isPreview } from "../config/deployment.ts";
import { messageOf } from "../review/error.ts";
import { scriptPlace } from "../tagger/prologue.ts";
import { devRoute, hostsOf, type Middleware } from "./dev-route.ts";
import {
  checkOptions,
  DEV_SCRIPT,
  type MapleOptions,
  OVERLAY_ASSET,
  overlayAssets,
  overlayFrom,
  previewScript,
  scriptElement,
  scriptLoader,
} from "./overlay-script.ts";
import { projectDialect, sourceRoot } from "./source-file.ts";
import { tagRule } from "./tag-rule.ts";
import type { WebpackCompiler } from "./webpack-types.ts";

export type { MapleOptions };

function mountRoute(compiler: WebpackCompiler) {
  const { devServer = {} } = compiler.options;
  if (!devServer) return;
  compiler.options.devServer = {
    ...devServer,
    setupMiddlewares(standard, server) {
      const { allowedHosts } = server.options;
      const route = devRoute(compiler.context, hostsOf(allowedHosts === "all" || [allowedHosts ?? []].flat()));
      route.catch((error) => compiler.getInfrastructureLogger("maple").error(messageOf(error)));
      const middleware: Middleware = (request, response, next) =>
        void route.then(
          (mounted) => mounted(request, response, next),
          () => next(),
        );
      // First, so that neither a proxy for /api nor a body parser gets the request.
      return [{ name: "maple", middleware }, ...(devServer.setupMiddlewares?.(standard, server) ?? standard)];
    },
  };
}

function addOverlay(compiler: WebpackCompiler, preview: MapleOptions | undefined) {
  const { Compilation, EntryPlugin, sources } = compiler.webpack;
  const script = preview ? previewScript(OVERLAY_ASSET, preview, compiler.context) : DEV_SCRIPT;

  // For a page that webpack does not write. It does nothing on one that has the element.
  const loader = scriptLoader(script, preview && `__webpack_public_path__+${JSON.stringify(OVERLAY_ASSET)}`);
  const entry = `data:text/javascript;base64,${Buffer.from(loader).toString("base64")}`;
  new EntryPlugin(compiler.context, entry, { name: undefined }).apply(compiler);

  compiler.hooks.thisCompilation.tap("maple", (compilation) => {
    const { publicPath } = compilation.outputOptions;
    const base = typeof publicPath === "string" && /^(\/|https?:)/.test(publicPath) && publicPath.replace(/\/?$/, "/");
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE;
    compilation.hooks.processAssets.tapPromise({ name: "maple", stage }, async () => {
      for (const { name, source } of compilation.getAssets()) {
        // As latin1, a page in any ASCII-based character set keeps its bytes.
        const html = /\.html?$/.test(name) ? source.buffer().toString("latin1") : "";
        const { at, isDocument } = scriptPlace(html);
        if (!isDocument) continue;
        const src = preview ? (base ? base + OVERLAY_ASSET : overlayFrom(name)) : script.src;
        const page = html.slice(0, at) + scriptElement({ ...script, src }) + html.slice(at);
        compilation.updateAsset(name, new sources.RawSource(Buffer.from(page, "latin1")));
      }
      for (const [name, code] of preview ? await overlayAssets() : []) {
        compilation.emitAsset(name, new sources.RawSource(code), { minimized: true });
      }
    });
  });
}

/**
 * Tags elements with their source and adds the overlay: in development, where the dev server also gets the route, and
 * in a build with `MAPLE_PREVIEW=1`. Any other build is left as it is.
 *
 * @example
 * export default { plugins: [maple(), new HtmlWebpackPlugin()] };
 */
export function maple(options: MapleOptions = {}): { apply(compiler: object): void } {
  checkOptions(options);
  return {
    apply(compiler: WebpackCompiler) {
      const { mode, target, module } = compiler.options;
      const dev = mode === "development" || (mode !== "production" && Boolean(process.env.WEBPACK_SERVE));
      if (!dev && !isPreview(process.env)) return;
      module.rules.push(tagRule({ root: sourceRoot(compiler.context), dialect: projectDialect(compiler.context) }));
      // A server's bundle needs the same tags as the browser's, and nothing else.
      if (/node|worker|electron-(main|preload)/.test(String(target))) return;
      addOverlay(compiler, dev ? undefined : options);
      mountRoute(compiler);
    },
  };
}
