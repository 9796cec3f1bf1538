import { minify } from "terser";
import { bundle, embed } from "./bundle.js";
import { compactCss } from "./compact-css.js";

const browser = { platform: "browser", target: "es2022", minify: true, write: false, plugins: [compactCss] };

/** An entry and what it loads later. All that it needs at once is one file, which compresses best. */
function buildModule(name, file) {
  const hashed = "[name]-[hash].js";
  return bundle({
    ...browser,
    entry: { [name]: file },
    deps: { onlyBundle: false, alwaysBundle: () => true },
    inputOptions: { preserveEntrySignatures: "allow-extension" },
    outputOptions: {
      entryFileNames: hashed,
      chunkFileNames: hashed,
      comments: false,
      codeSplitting: { groups: [{ name, tags: ["$initial"] }] },
    },
  });
}

/** A pass of Terser after the bundler's own minifier takes another 1 to 2% off the gzipped size. */
async function shrink({ fileName, code }) {
  const isLauncher = fileName === "overlay.js";
  const compress = isLauncher ? { passes: 4, hoist_funs: true } : { passes: 2 };
  const shrunk = await minify(code, { ecma: 2022, module: !isLauncher, compress });
  return [fileName, shrunk.code];
}

/** `overlay.js` has to run as a classic script, before the app's first request, so it shares no module with the rest. */
export async function buildOverlay() {
  const [app, mock] = await Promise.all([
    buildModule("app", "src/overlay/app.tsx"),
    buildModule("mock", "src/mock/engine.ts"),
  ]);
  const entryOf = (chunks) => JSON.stringify(chunks.find((chunk) => chunk.isEntry).fileName);
  const launcher = await bundle({
    ...browser,
    entry: { overlay: "src/overlay/script.ts" },
    format: "iife",
    treeshake: { manualPureFunctions: ["onUnmount"] },
    define: { APP_CHUNK: entryOf(app), MOCK_CHUNK: entryOf(mock) },
    outputOptions: { entryFileNames: "overlay.js", comments: false },
  });
  const files = await Promise.all([...launcher, ...app, ...mock].map(shrink));
  embed("overlay-files", "overlayFiles", Object.fromEntries(files));
}
