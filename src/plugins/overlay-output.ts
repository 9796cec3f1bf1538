import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { overlayAssets } from "./overlay-script.ts";
import type { WebpackCompiler } from "./webpack-types.ts";

/** Puts the overlay's files among the public files of a build. */
export async function writeOverlay(folder: string): Promise<void> {
  for (const [path, source] of await overlayAssets()) {
    const file = join(folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, source);
  }
}

/** The same for webpack, which writes its files itself. */
export function emitOverlay({ hooks, webpack: { Compilation, sources } }: WebpackCompiler): void {
  hooks.thisCompilation.tap("maple", (compilation) => {
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE;
    compilation.hooks.processAssets.tapPromise({ name: "maple", stage }, async () => {
      for (const [name, code] of await overlayAssets()) {
        compilation.emitAsset(name, new sources.RawSource(code), { minimized: true });
      }
    });
  });
}
