import { createRequire } from "node:module";
import { minify } from "terser";
import { withArrows } from "./arrows.js";
import { bundle, embed } from "./bundle.js";
import { compactCss } from "./compact-css.js";
import { withDomConstants } from "./dom-constants.js";
import { withShortExports } from "./short-exports.js";

const browser = { platform: "browser", target: "es2022", minify: true, write: false, plugins: [compactCss] };

const COMPRESS = { passes: 2, keep_fargs: false, unsafe_arrows: true };
const ONLY_HOIST = { defaults: false, hoist_funs: true };
const COMPRESS_LAUNCHER = { passes: 4, hoist_funs: true, unsafe_arrows: true };
const optimization = { inlineConst: { mode: "all", pass: 3 } };

/** `h(tag, props, ...children)` is shorter than the automatic runtime's calls, and needs no runtime of its own. */
const classicJsx = {
  jsx: { runtime: "classic", pragma: "jsxElement", pragmaFrag: "JsxFragment" },
  inject: { jsxElement: ["preact", "h"], JsxFragment: ["preact", "Fragment"] },
};

/**
 * Terser chooses the names by which the chunks know each other, after they have their hashes. So its version and how it
 * is run go into those, or a browser could pair a chunk that it has cached with one that uses other names.
 */
const hashMinifier = {
  name: "hash-minifier",
  augmentChunkHash: () =>
    createRequire(import.meta.url)("terser/package.json").version +
    JSON.stringify(COMPRESS) +
    shrink +
    withArrows +
    withDomConstants,
};

/** Code that several chunks share would otherwise become many small files, which compress badly. */
const FOR_ANY_SUGGESTION = /overlay.suggest.(edits|preview|change-lines|styles)\.ts|suggestion.(colour|keywords)\.ts/;

/** An entry and what it loads later. All that it needs at once is one file, which compresses best. */
function buildModule(name, file) {
  const hashed = "[name]-[hash:6].js";
  return bundle({
    ...browser,
    entry: { [name]: file },
    deps: { onlyBundle: false, alwaysBundle: () => true },
    plugins: [compactCss, hashMinifier],
    inputOptions: { preserveEntrySignatures: "allow-extension", optimization, transform: classicJsx },
    outputOptions: {
      entryFileNames: hashed,
      chunkFileNames: hashed,
      comments: false,
      topLevelVar: true,
      codeSplitting: {
        groups: [
          { name, tags: ["$initial"] },
          { name: "preview", test: FOR_ANY_SUGGESTION },
        ],
      },
    },
  });
}

/**
 * Terser after the bundler's own minifier takes another 2% off the gzipped size. It runs before and after functions
 * become arrows: in a chunk first to inline them, and in the launcher first to move them above all that calls them.
 */
async function shrink({ fileName, code }) {
  const module = fileName !== "overlay.js";
  const minified = async (text, compress) =>
    (await minify(text, { ecma: 2022, module, compress: { ...compress } })).code;
  const [before, after] = module ? [COMPRESS, COMPRESS] : [ONLY_HOIST, COMPRESS_LAUNCHER];
  // The keyword that a file already has compresses best.
  const keyword = module ? "var" : "let";
  // The route holds this code in a string, which Nitro would break: it replaces these words wherever they stand.
  const inBrowser = withDomConstants(code).replace(/\btypeof window\b(?![.$[])/g, '"object"');
  return [fileName, await minified(withArrows(fileName, await minified(inBrowser, before), keyword), after)];
}

/** `overlay.js` has to run as a classic script, before the app's first request, so it shares no module with the rest. */
export async function buildOverlay() {
  const [app, mock, tooOld] = await Promise.all([
    buildModule("app", "src/overlay/app.tsx"),
    buildModule("mock", "src/mock/engine.ts"),
    buildModule("old", "src/overlay/too-old.ts"),
  ]);
  const entryOf = (chunks) => chunks.find((chunk) => chunk.isEntry).fileName;
  const launcher = await bundle({
    ...browser,
    entry: { overlay: "src/overlay/script.ts" },
    format: "iife",
    treeshake: { manualPureFunctions: ["onUnmount"] },
    define: {
      APP_CHUNK: JSON.stringify(entryOf(app)),
      MOCK_CHUNK: JSON.stringify(entryOf(mock)),
      TOO_OLD_CHUNK: JSON.stringify(entryOf(tooOld)),
    },
    inputOptions: { optimization },
    outputOptions: { entryFileNames: "overlay.js", comments: false },
  });
  const files = await Promise.all([...launcher, ...app, ...mock, ...tooOld].map(shrink));
  embed("overlay-files", "overlayFiles", Object.fromEntries(withShortExports(files, entryOf(app))));
}
