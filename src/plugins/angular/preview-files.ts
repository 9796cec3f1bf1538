import { createHash } from "node:crypto";
import { join } from "node:path";
import { overlayAssets } from "../overlay-script.ts";
import type { EsbuildPlugin } from "./architect.ts";
import { TAGS_ASSET, tagsScript } from "./page-tags.ts";
import { templateReader } from "./templates.ts";

const hashOf = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** Adds the overlay, and the script that tags the page, to the browser's files of a build. */
export function previewFiles(workspaceRoot: string, hasLocations: boolean) {
  const readTemplates = templateReader(workspaceRoot);
  let tags = "";

  const plugin: EsbuildPlugin = {
    name: "maple",
    setup({ initialOptions: { platform, outdir = workspaceRoot }, onEnd }) {
      if (platform !== "browser") return;
      onEnd(async ({ errors, metafile, outputFiles }) => {
        if (errors.length > 0) return;
        if (hasLocations) tags = tagsScript(readTemplates(Object.keys(metafile?.inputs ?? {})));
        for (const [name, text] of [...(await overlayAssets()), [TAGS_ASSET, tags] as const]) {
          outputFiles?.push({ path: join(outdir, name), contents: Buffer.from(text), hash: hashOf(text), text });
        }
      });
    },
  };

  // Angular's own server lets a browser keep each file for a year, and the next preview has other lines.
  return { plugin, tagsAddress: () => `${TAGS_ASSET}?${hashOf(tags)}` };
}
