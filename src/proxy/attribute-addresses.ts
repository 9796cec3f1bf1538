import { rewriteSet, type ToProxy } from "./addresses.ts";
import { rewriteStyle } from "./style-addresses.ts";

const ONE_ADDRESS = ["href", "xlink:href", "src", "action", "formaction", "poster", "background", "data"];
const SETS = ["srcset", "imagesrcset"];
/** SVG has these beside `style`, and they too may hold a `url()`. */
const STYLES = ["style", "fill", "stroke", "filter", "mask", "clip-path", "marker-start", "marker-mid", "marker-end"];

const ASSET_WORD = "src|srcset|bg|bgset|background|poster|original|lazy|lazyload|image|img|thumb|thumbnail";
const VARIANT_WORD = String.raw`url|set|retina|hidpi|\dx|webp|avif|mobile|tablet|desktop|small|medium|large|full`;
/** Where lazy loaders keep an asset's address, such as `data-src` or `data-bg-hidpi`. Other data is the scripts' own. */
const LAZY_ASSET = new RegExp(`^data-(.*[-_])?(${ASSET_WORD})([-_](${VARIANT_WORD}))*$`);

/** An attribute's value, with the site's addresses turned into the proxy's if the browser is to load or follow them. */
export function rewriteAttribute(name: string, value: string, toProxy: ToProxy): string {
  if (ONE_ADDRESS.includes(name)) return value.replace(/\S+/, toProxy);
  if (SETS.includes(name)) return rewriteSet(value, toProxy);
  if (STYLES.includes(name)) return rewriteStyle(value, toProxy);
  if (!LAZY_ASSET.test(name) || /^\s*[[{]/.test(value)) return value;
  return /url\(/i.test(value) ? rewriteStyle(value, toProxy) : rewriteSet(value, toProxy);
}
