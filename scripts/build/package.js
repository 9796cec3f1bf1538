import { readFileSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { writeAngularBuilders } from "./angular-builders.js";
import { bundle, NODE_BUNDLE } from "./bundle.js";
import { compactCss } from "./compact-css.js";

/** Entries that import nothing from Node, so that they run in workers and browsers too. */
const PORTABLE = {
  index: "src/index.ts",
  route: "src/route.ts",
  "preview-route": "src/preview-route.ts",
  "astro-route": "src/astro-route.ts",
  "stores/github": "src/stores/github/index.ts",
  "stores/s3": "src/stores/s3/index.ts",
  overlay: "src/overlay/index.ts",
  anchor: "src/anchor/index.ts",
  mock: "src/mock/index.ts",
};

const NODE = {
  "stores/file": "src/stores/file/index.ts",
  "stores/postgres": "src/stores/postgres/index.ts",
  vite: "src/plugins/vite/index.ts",
  webpack: "src/plugins/webpack.ts",
  next: "src/plugins/next.ts",
  "next-pages-route": "src/next-pages-route.ts",
  nuxt: "src/plugins/nuxt/index.ts",
  storybook: "src/plugins/storybook/index.ts",
  "angular/build": "src/plugins/angular/build.ts",
  "angular/dev-server": "src/plugins/angular/dev-server.ts",
  astro: "src/plugins/astro/index.ts",
  "tag-loader": "src/plugins/tag-loader.ts",
};

const BINS = Object.entries(JSON.parse(readFileSync("package.json", "utf8")).bin);

const chunksIn = (folder, extension = ".js") => ({ chunkFileNames: `${folder}/[name]-[hash]${extension}` });

/**
 * Node can `require` an ES module, which is how a CommonJS config gets the other plugins. Vite 4 and 5 refuse to let
 * it, so their `require` gets a CommonJS file that does it for them.
 */
function writeViteForRequire({ types }) {
  writeFileSync("dist/vite.cjs", 'module.exports = require("./vite.js");\n');
  if (types) writeFileSync("dist/vite.d.cts", 'export * from "./vite.js";\n');
}

export async function buildPackage({ types }) {
  await Promise.all([
    bundle({
      entry: PORTABLE,
      platform: "browser",
      target: "es2022",
      deps: NODE_BUNDLE.deps,
      plugins: [compactCss],
      outputOptions: chunksIn("chunks/portable"),
    }),
    // One file, since it goes into an app's own bundle.
    bundle({ entry: { "server-uses": "src/plugins/server-uses.ts" }, platform: "neutral", target: "es2022" }),
    bundle({ entry: { "astro-runtime": "src/plugins/astro/runtime.ts" }, platform: "neutral", target: "es2022" }),
    bundle({ ...NODE_BUNDLE, entry: NODE, outputOptions: chunksIn("chunks/node") }),
    // Each bin alone, so that none loads a chunk made large by what another needs.
    ...BINS.map(([name, file]) =>
      bundle({
        ...NODE_BUNDLE,
        entry: { [`bin/${name}`]: `src/bin/${name}.ts` },
        // Starting Node's ES module loader would cost the hook a fifth of its time.
        format: extname(file) === ".cjs" ? "cjs" : "esm",
        minify: { compress: true, mangle: false },
        outputOptions: {
          ...chunksIn(`chunks/${name}`, extname(file)),
          // All that a start needs in one chunk, however the lazy parts share it.
          codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
        },
      }),
    ),
  ]);
  writeViteForRequire({ types });
  writeAngularBuilders();
  // One pass for all entries, so that they share one declaration of each type.
  if (types) {
    await bundle({
      ...NODE_BUNDLE,
      entry: { ...PORTABLE, ...NODE },
      dts: { emitDtsOnly: true },
      outputOptions: chunksIn("chunks/types"),
    });
  }
}
