import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { TAGGABLE } from "../tagger/tag.ts";
import type { LoaderOptions } from "./tag-loader.ts";

/** The built loader. It is found from the package's root, since this module may be bundled into any chunk. */
export function tagLoader(options: LoaderOptions) {
  const manifest = createRequire(import.meta.url).resolve("maple-loop/package.json");
  return { loader: join(dirname(manifest), "dist", "tag-loader.js"), options };
}

/** A webpack rule. Put last, it runs first, and so sees each file as it was written. */
export function tagRule(options: LoaderOptions) {
  // webpack's disk cache knows a loader's options only by this name.
  const ident = `maple-${createHash("sha1").update(JSON.stringify(options)).digest("hex").slice(0, 12)}`;
  return { enforce: "pre", test: TAGGABLE, exclude: /[\\/]node_modules[\\/]/, use: [{ ...tagLoader(options), ident }] };
}
