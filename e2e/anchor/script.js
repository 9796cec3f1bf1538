import { fileURLToPath } from "node:url";
import { build } from "tsdown";

/** Bundles a module into a classic script that sets the global `name`. */
export async function scriptOf(module, name) {
  const [{ chunks }] = await build({
    config: false,
    entry: fileURLToPath(module),
    format: "iife",
    globalName: name,
    platform: "browser",
    minify: true,
    write: false,
    clean: false,
    dts: false,
    logLevel: "error",
  });
  return `${chunks[0].code};globalThis.${name}=${name};`;
}

/** Sets `maple` to what the overlay uses of src/anchor. */
export const anchorScript = () => scriptOf(new URL("entry.js", import.meta.url), "maple");
