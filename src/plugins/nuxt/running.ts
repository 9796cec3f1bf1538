import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ResolvedConfig } from "vite";
import type { Nuxt } from "./types.ts";

/** The Nuxt that started this Vite, if any did. Nuxt tells a Vite plugin nothing, so the project's own kit is asked. */
export async function runningNuxt({ plugins, root }: ResolvedConfig): Promise<Nuxt | undefined> {
  if (!plugins.some(({ name }) => name.startsWith("nuxt:"))) return undefined;
  try {
    const kit = await import(pathToFileURL(createRequire(join(root, "index.js")).resolve("nuxt/kit")).href);
    return kit.tryUseNuxt() ?? undefined;
  } catch {
    // Some of Nuxt's plugins, such as those of Nuxt UI, also run in apps that have no Nuxt.
    return undefined;
  }
}
