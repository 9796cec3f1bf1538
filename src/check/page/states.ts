import { isPrivate } from "../../anchor/private.ts";
import { scrubUrl } from "../../capture/scrub.ts";
import { oneLine } from "../../review/describe.ts";
import { type Drawn, isShown, showsText } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import { lengthOf } from "./geometry.ts";

/** A unit may follow at once, as in `NaNpx` and `NaNk`. */
const RAW_VALUE = /\[object [A-Z]\w+\]|Invalid Date|(?<![A-Za-z])(undefined(?![A-Za-z])|NaN(?![A-Za-z]{3}))/;
/** Where a page is about code, these are its subject. */
const ABOUT_CODE = "code, pre, kbd, samp, var, tt, [contenteditable]";
/** A sentence this long, with words on both sides of the value, was written by a person. */
const MIN_PROSE_WORDS = 14;
const PICTURES = "img, svg, canvas, video, iframe, object, embed, input, select, textarea, button";
const LOADING = "[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])";
const LOADING_WORDS = /^\s*(loading|please wait)\b.{0,30}$/is;
const IMAGE_ADDRESS = /url\("([^"]+)"\)/g;

function wordsShownBy(drawn: Drawn): string {
  const { element } = drawn;
  if (drawn.lines.length > 0) return drawn.text;
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? "";
  if (element instanceof SVGSVGElement) {
    const labels = [...element.querySelectorAll("text")].filter((label) =>
      label.checkVisibility({ visibilityProperty: true }),
    );
    return labels.map((label) => label.textContent).join("\n");
  }
  const isField = element.matches("textarea, input:not([type=checkbox], [type=radio], [type=password], [type=range])");
  return isField ? (element as HTMLInputElement).value || (element as HTMLInputElement).placeholder : "";
}

function isProse(words: string, value: string): boolean {
  const isInSentence = new RegExp(`[a-z,] ["'“‘]?${value}["'”’]?[,.]? [a-zA-Z]`).test(words);
  return isInSentence && words.trim().split(/\s+/).length >= MIN_PROSE_WORDS;
}

export function findRawValues(all: Drawn[]): PageFault[] {
  return all.flatMap((at): PageFault[] => {
    const words = wordsShownBy(at);
    const value = RAW_VALUE.exec(words)?.[0];
    if (!value || at.element.closest(ABOUT_CODE) || isPrivate(at.element)) return [];
    if (!(showsText(at) || isShown(at)) || (!value.startsWith("[") && isProse(words.replace(/\s+/g, " "), value)))
      return [];
    return [{ rule: "raw-value", message: `The page shows "${value}" in the place of a value.`, at }];
  });
}

const fileNameOf = (address: string) =>
  oneLine(scrubUrl(address.replace(/[?#].*/, "")).replace(/^\w+:\/\/[^/]*/, ""), 100);

/** `failed` has the addresses of the images that were answered with something else, and `refused` those that Maple blocked. */
export function findBrokenImages(all: Drawn[], failed: string[], refused: string[]): PageFault[] {
  return all.flatMap((at): PageFault[] => {
    const { element, style, edges } = at;
    if (element instanceof HTMLImageElement) {
      const isPixel = element.getAttribute("width") === "1" || element.getAttribute("width") === "0";
      const isBroken =
        element.complete &&
        element.naturalWidth === 0 &&
        /^(https?|blob):/.test(element.currentSrc) &&
        !refused.includes(element.currentSrc);
      // One with an empty `alt` and no size takes no room, so its absence is all that shows.
      const isSeen = isShown(at) || (at.isVisible && lengthOf(edges, "x") === 0);
      return isBroken && isSeen && !isPixel
        ? [{ rule: "broken-image", message: `The image ${fileNameOf(element.currentSrc)} does not load.`, at }]
        : [];
    }
    const addresses = failed.length > 0 ? [...style.backgroundImage.matchAll(IMAGE_ADDRESS)] : [];
    const broken = addresses.map(([, address = ""]) => address).find((address) => failed.includes(address));
    if (!broken || !isShown(at)) return [];
    return [{ rule: "broken-image", message: `The background image ${fileNameOf(broken)} does not load.`, at }];
  });
}

/** Whether there is anything to read, look at or press. */
export function hasContent(all: Drawn[]): boolean {
  const isPicture = ({ element, style }: Drawn) => element.matches(PICTURES) || style.backgroundImage.includes("url(");
  return all.some((drawn) => showsText(drawn) || (isPicture(drawn) && isShown(drawn)));
}

/** Whether the page says that more is to come: by a spinner, a skeleton, or in words. */
export function isLoading(all: Drawn[]): boolean {
  const says = ({ element, text }: Drawn) =>
    element.matches(LOADING) ||
    LOADING_WORDS.test(text) ||
    /spinner|skeleton|loader|animate-spin/i.test(element.getAttribute("class") ?? "");
  return all.some((drawn) => says(drawn) && isShown(drawn));
}
