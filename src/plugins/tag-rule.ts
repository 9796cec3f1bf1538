import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { TAGGABLE } from "../tagger/tag.ts";
import type { LoaderOptions } from "./tag-loader.ts";

/** vue-loader leaves out a block such as `<docs>` only if no loader matches it, and otherwise takes it for code. */
export const VUE_CUSTOM_BLOCK = /[?&]type=custom(&|$)/;

/** The built loader. It is found from the package's root, since this module may be bundled into any chunk. */
export function tagLoader(options: LoaderOptions) {
  const manifest = createRequire(import.meta.url).resolve("maple-loop/package.json");
  return { loader: join(dirname(manifest), "dist", "tag-loader.js"), options };
}

/** A webpack rule. Put last, it runs first, and so sees each file as it was written. */
export function tagRule(options: LoaderOptions) {
  // webpack's disk cache knows a loader's options only by this name.
  const ident = `maple-${createHash("sha1").update(JSON.stringify(options)).digest("hex").slice(0, 12)}`;
  return {
    enforce: "pre",
    test: TAGGABLE,
    exclude: /[\\/]node_modules[\\/]/,
    resourceQuery: { not: [VUE_CUSTOM_BLOCK] },
    // A file that `new URL()` names is copied, and a loader would read its bytes as UTF-8.
    dependency: { not: ["url"] },
    use: [{ ...tagLoader(options), ident }],
  };
}
