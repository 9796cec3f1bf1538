import { randomUUID } from "node:crypto";
import type { Plugin } from "vite";
import { isPreview } from "../../config/deployment.ts";
import { addOverlay } from "../nuxt/overlay.ts";
import { runningNuxt } from "../nuxt/running.ts";
import type { MapleOptions } from "../overlay-script.ts";
import { isTestRun, WHEN_REVIEWED } from "./reviewed.ts";

/** Under `vite.plugins` in a Nuxt config, adds the overlay as the module does. Vite sees none of Nuxt's pages. */
export function nuxtPlugin(options: MapleOptions): Plugin {
  return {
    name: "maple:nuxt",
    ...WHEN_REVIEWED,
    // Nuxt's build cache skips Vite if the config hashes as before. It would hand a preview's tags to production, and a
    // preview would get no overlay. This is part of that hash.
    api: { previewBuild: isPreview(process.env) && randomUUID() },

    async configResolved(config) {
      const nuxt = isTestRun(config) ? undefined : await runningNuxt(config);
      if (nuxt) addOverlay(nuxt, options);
    },
  };
}
