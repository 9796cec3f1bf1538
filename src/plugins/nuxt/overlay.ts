import { writeOverlay } from "../overlay-output.ts";
import { devScript, type MapleOptions, OVERLAY_ASSET, previewScript } from "../overlay-script.ts";
import { scriptPlugin } from "./server-code.ts";
import type { NitroSettings, Nuxt } from "./types.ts";

/**
 * Puts the overlay's script on every page that Nitro renders, and its files among a preview's public ones. Only the
 * first call for an app counts. It may come as late as Vite's start, since Nitro is built after that.
 */
export function addOverlay(nuxt: Nuxt, options: MapleOptions & { mountRoute?: boolean | undefined }): void {
  const { dev, rootDir, buildDir } = nuxt.options;
  // No such file is written. Nitro takes a plugin's name for a path, and finds it among its virtual modules.
  const plugin = `${buildDir}/maple-overlay.mjs`;

  nuxt.hook("nitro:build:before", (nitro) => {
    if (nitro.options.plugins.includes(plugin)) return;
    const code = dev
      ? scriptPlugin(devScript(rootDir))
      : scriptPlugin(previewScript(`/${OVERLAY_ASSET}`, options, rootDir), {
          src: "assets",
          ...(options.mountRoute && !options.route && { "data-route": "app" }),
        });
    const addPlugin = (settings: NitroSettings) => {
      // First, so that a plugin which gives scripts a nonce finds this one.
      settings.plugins = [plugin, ...(settings.plugins ?? [])];
      settings.virtual = { ...settings.virtual, [plugin]: code };
    };
    addPlugin(nitro.options);
    // Pages are prerendered by a second Nitro, with settings of its own.
    nitro.hooks.hook("prerender:config", addPlugin);
    if (!dev) nuxt.hook("nitro:build:public-assets", () => writeOverlay(nitro.options.output.publicDir));
  });
}
