import { head } from "../anchor/text.ts";

const ALWAYS = "display color font-family font-size font-weight line-height";
const FOR_SVG = "color fill stroke stroke-width";
const WHEN_SET =
  "position z-index margin padding background-color background-image border border-radius box-shadow opacity transform overflow text-overflow white-space overflow-wrap text-align text-transform letter-spacing min-width max-width min-height max-height flex-direction flex-wrap justify-content align-items gap grid-template-columns object-fit visibility";
const UNSET = /^(|none|normal|auto|static|visible|clip|start|row|fill|0px( .*none.*| solid.*)?|rgba\(0, 0, 0, 0\))$/;
const MAX_VALUE_CHARS = 120;

/** The computed styles that a visual complaint tends to be about, without those that say nothing. */
export function stylesOf(element: Element): Record<string, string> {
  const style = getComputedStyle(element);
  const isSet = (name: string) => {
    const value = style.getPropertyValue(name);
    return !UNSET.test(value) && !/^(opacity:1|flex-wrap:nowrap)$/.test(`${name}:${value}`);
  };
  // An image's address may be signed, or be the image itself.
  const read = (name: string) => head(style.getPropertyValue(name).replace(/url\(".*?"\)/g, "url(…)"), MAX_VALUE_CHARS);
  const isShape = "ownerSVGElement" in element;
  const always = !isShape ? ALWAYS : /^(text|tspan)$/.test(element.localName) ? `${FOR_SVG} ${ALWAYS}` : FOR_SVG;
  return Object.fromEntries(
    [...always.split(" "), ...WHEN_SET.split(" ").filter(isSet)].map((name) => [name, read(name)]),
  );
}

/** The colour behind a button's label or a menu's link, which have none of their own. */
export function backgroundBehind(element: Element): string | undefined {
  const colourOf = (each: Element) => getComputedStyle(each).backgroundColor;
  const control = element.parentElement?.closest("button, a, li, th, [role=button], [role=menuitem], [role=tab]");
  return control && UNSET.test(colourOf(element)) && !UNSET.test(colourOf(control)) ? colourOf(control) : undefined;
}
