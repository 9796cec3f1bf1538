import { isPreview } from "../../config/deployment.ts";
import { serverPlugin } from "../vite/server.ts";
import { tagsPlugin } from "../vite/tags.ts";
import { noteListener } from "./dev-server.ts";
import { type MapleNuxtOptions, readOptions } from "./options.ts";
import { addOverlay } from "./overlay.ts";
import { mountRoute } from "./route.ts";
import type { Nuxt } from "./types.ts";

export type { MapleNuxtOptions };

const OTHER_BUILDER = /webpack|rspack/;

function setUp(nuxt: Nuxt, inline: MapleNuxtOptions): void {
  const { dev, test, builder, experimental, maple: configured } = nuxt.options;
  if (configured === false) return;
  const options = readOptions(configured, inline);
  // Tags would end up in the snapshots of the project's tests.
  if (dev ? test : !isPreview(process.env)) return;
  if (typeof builder === "string" && OTHER_BUILDER.test(builder)) {
    console.warn(`Maple: the Nuxt module needs Vite, and this app is built with ${builder}. Use \`maple review\`.`);
    return;
  }
  // That cache knows nothing of MAPLE_PREVIEW, and would hand a preview's tags to production.
  experimental.buildCache = false;

  noteListener(nuxt);
  nuxt.hook("vite:extend", ({ config }) => {
    config.plugins = [serverPlugin(async () => nuxt), tagsPlugin(options), ...(config.plugins ?? [])];
  });
  addOverlay(nuxt, options);
  if (options.mountRoute && !dev) nuxt.hook("nitro:build:before", mountRoute);
}

/**
 * The Nuxt module. It tags elements with their source and adds the overlay: on the dev server, which also gets the
 * route, and in a build with `MAPLE_PREVIEW=1`. Any other build is left as it is.
 *
 * @example export default defineNuxtConfig({ modules: ["maple-loop/nuxt"], maple: { mountRoute: true } });
 */
export default function maple(inline: MapleNuxtOptions, nuxt: object): void {
  setUp(nuxt as Nuxt, inline);
}

// With this, Nuxt gives the key `maple` the type of the first parameter.
maple.getMeta = async () => ({ name: "maple-loop/nuxt", configKey: "maple" });
