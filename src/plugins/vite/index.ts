import type { Plugin } from "vite";
import { checkOptions, type MapleOptions } from "../overlay-script.ts";
import { astroPlugins } from "./astro.ts";
import { astroPagesPlugin } from "./astro-pages.ts";
import { nuxtPlugin } from "./nuxt.ts";
import { overlayPlugin } from "./overlay.ts";
import { previewRoutePlugin } from "./preview-route.ts";
import { serverPlugin } from "./server.ts";
import { sveltekitPlugin } from "./sveltekit.ts";
import { tagsPlugin } from "./tags.ts";

export type { MapleOptions };

/**
 * Tags elements with their source and adds the overlay: on the dev server, which also gets the route, and in a build
 * with `MAPLE_PREVIEW=1`. Any other build is left as it is.
 *
 * @example
 * export default defineConfig({ plugins: [maple(), react()] });
 */
export function maple(options: MapleOptions = {}): Plugin[] {
  checkOptions(options);
  return [
    serverPlugin(),
    tagsPlugin(options),
    overlayPlugin(options),
    nuxtPlugin(options),
    sveltekitPlugin(options),
    ...astroPlugins(),
    astroPagesPlugin(options),
    previewRoutePlugin(),
  ];
}
