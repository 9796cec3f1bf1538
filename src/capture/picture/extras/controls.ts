import { splitOutside } from "../../../review/selector-list.ts";
import { specificity } from "../../rules/specificity.ts";
import type { PageImages } from "./images.ts";
import type { PageRule, PageSheets } from "./sheets.ts";

// No engine tells a script the style of a slider's thumb or a progress bar's value. So the page's own rules for such
// parts are copied, and the browser applies them to the copied control.

/** A selector's element, and the part of it. A state of the part, such as `:hover`, is left out with its rule. */
const FOR_PART = /^(.*?)(::(?:-webkit-(?!scrollbar)[\w-]+|-moz-[\w-]+|placeholder|file-selector-button))$/s;
/** These are nothing but their parts. */
const MADE_OF_PARTS = "progress,meter,[type=range i],[type=file i],[type=color i]";

function selects(selector: string, element: Element): boolean {
  try {
    return element.matches(/(^|[\s>+~])$/.test(selector) ? `${selector}*` : selector);
  } catch {
    // Not every selector that a sheet can hold is one that a script can ask for.
    return false;
  }
}

/** The rules for an element's parts, the one that wins last. */
function partRules(element: Element, rules: PageRule[]) {
  const matches = rules.flatMap((rule) =>
    (rule.selectors ?? []).flatMap((selector) => {
      const [, owner = "", part] = FOR_PART.exec(selector) ?? [];
      return part && selects(owner, element) ? [{ ...rule, part, weight: specificity(owner) }] : [];
    }),
  );
  return matches.sort((a, b) => Number(b.isLayered) - Number(a.isLayered) || a.weight - b.weight);
}

/** CSS that styles the parts of the copied control at `selector`. Undefined if its rules cannot be read. */
export async function partsOfControl(element: Element, selector: string, sheets: PageSheets, images: PageImages) {
  const page = element.ownerDocument;
  const style = getComputedStyle(element);
  const isMadeOfParts = element.matches(MADE_OF_PARTS);
  const root = element.getRootNode() as Document | ShadowRoot;
  const { rules, isWhole } = await (isMadeOfParts ? sheets.all(root) : sheets.readable(root));
  const matched = partRules(element, rules);
  // Nobody takes away such a control's look without giving it another.
  if (isMadeOfParts && !isWhole && !matched.length && style.appearance === "none") return undefined;

  let css = "";
  for (const { part, style: declared, base } of matched) {
    const declarations = await Promise.all(
      splitOutside(declared.cssText, ";").map((text) =>
        text.includes("url(") ? images.inValue(page, text.split(":")[0] ?? "", text, base) : text,
      ),
    );
    if (isMadeOfParts && declarations.includes(undefined)) return undefined;
    css += `${selector}${part}{${declarations.join(";")}}`;
  }
  if (!css) return "";
  const rootSize = getComputedStyle(page.documentElement).fontSize;
  css = css.replace(/(?<=[\s(:-])([\d.]+)rem\b/g, (_, count) => `${count * Number.parseFloat(rootSize)}px`);
  const variables = [...new Set(css.match(/(?<=var\(\s*)--[\w-]+/g))]
    .filter((name) => style.getPropertyValue(name))
    .map((name) => `${name}:${style.getPropertyValue(name)};`);
  return `${selector}{${variables.join("")}}${css}`;
}
