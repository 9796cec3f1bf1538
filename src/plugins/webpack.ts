import { isPreview } from "../config/deployment.ts";
import { scriptPlace } from "../tagger/prologue.ts";
import { emitOverlay } from "./overlay-output.ts";
import {
  checkOptions,
  devScript,
  type MapleOptions,
  OVERLAY_ASSET,
  overlayFrom,
  previewScript,
  scriptElement,
  scriptLoader,
} from "./overlay-script.ts";
import { projectDialect, sourceRoot } from "./source-file.ts";
import { tagLoader, tagRule, VUE_CUSTOM_BLOCK } from "./tag-rule.ts";
import { hideFromRequests, mountRoute } from "./webpack-server.ts";
import type { WebpackCompiler } from "./webpack-types.ts";

export type { MapleOptions };

const TARGETS_WITHOUT_PAGES = ["node", "worker", "electron-main", "electron-preload"];

/** How a page of the build refers to the overlay: by the public path if that is absolute, or else from the page. */
function overlayAddress(page: string, publicPath: unknown): string {
  const isAbsolute = typeof publicPath === "string" && /^(\/|https?:)/.test(publicPath);
  if (!isAbsolute) return overlayFrom(page);
  return publicPath.endsWith("/") ? publicPath + OVERLAY_ASSET : `${publicPath}/${OVERLAY_ASSET}`;
}

function addTagger(compiler: WebpackCompiler) {
  const options = { root: sourceRoot(compiler.context), dialect: projectDialect(compiler.context) };
  const tagger = tagLoader(options).loader;
  compiler.options.module.rules.push(tagRule(options));
  // With `experimentalInlineMatchResource`, vue-loader writes a file's loaders into each block's request, past any rule.
  compiler.hooks.normalModuleFactory.tap("maple", ({ hooks }) => {
    hooks.afterResolve.tap("maple", ({ createData }) => {
      if (!createData?.loaders || !VUE_CUSTOM_BLOCK.test(createData.resource ?? "")) return;
      createData.loaders = createData.loaders.filter(({ loader }) => loader !== tagger);
    });
  });
}

function addOverlay(compiler: WebpackCompiler, preview: MapleOptions | undefined) {
  const { Compilation, EntryPlugin, sources } = compiler.webpack;
  const script = preview ? previewScript(OVERLAY_ASSET, preview, compiler.context) : devScript(compiler.context);

  // This entry is for pages that webpack does not write. It does nothing on a page that has the element already.
  const loader = scriptLoader(script, preview && `__webpack_public_path__ + ${JSON.stringify(OVERLAY_ASSET)}`);
  const entry = `data:text/javascript;base64,${Buffer.from(loader).toString("base64")}`;
  new EntryPlugin(compiler.context, entry, { name: undefined }).apply(compiler);

  compiler.hooks.thisCompilation.tap("maple", (compilation) => {
    const { publicPath } = compilation.outputOptions;
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE;
    compilation.hooks.processAssets.tapPromise({ name: "maple", stage }, async () => {
      for (const { name, source } of compilation.getAssets()) {
        if (!/\.html?$/.test(name)) continue;
        // As latin1, a page in any ASCII-based character set keeps its bytes.
        const html = source.buffer().toString("latin1");
        const { at, isDocument } = scriptPlace(html);
        if (!isDocument) continue;
        const src = preview ? overlayAddress(name, publicPath) : script.src;
        const page = html.slice(0, at) + scriptElement({ ...script, src }) + html.slice(at);
        compilation.updateAsset(name, new sources.RawSource(Buffer.from(page, "latin1")));
      }
    });
  });
  if (preview) emitOverlay(compiler);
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
      const { mode, target } = compiler.options;
      const dev = mode === "development" || (mode !== "production" && Boolean(process.env.WEBPACK_SERVE));
      hideFromRequests(compiler);
      if (!dev && !isPreview(process.env)) return;
      addTagger(compiler);
      // A server's bundle needs the same tags as the browser's, and nothing else.
      if (TARGETS_WITHOUT_PAGES.some((name) => String(target).includes(name))) return;
      addOverlay(compiler, dev ? undefined : options);
      mountRoute(compiler);
    },
  };
}
