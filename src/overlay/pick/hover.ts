import { innerRoot } from "../../anchor/tree.ts";
import { HOVER_MARK } from "../../capture/rules/matching.ts";
import { styleRules } from "../../suggestion/style-rules.ts";

/** After a backslash, the colon is part of a class name, as in Tailwind's `.md\:hover\:underline`. */
const HOVER_PSEUDO_CLASS = /(?<!\\):hover/g;

/** The elements under the pointer, outermost first. */
export function hovered(root: ParentNode = document): Element[] {
  // In quirks mode a bare :hover matches links alone.
  const chain = [...root.querySelectorAll(":not(maple-overlay):hover")];
  const inner = chain.flatMap((element) => {
    const shadowOrFrame = innerRoot(element);
    return shadowOrFrame ? hovered(shadowOrFrame) : [];
  });
  return [...chain, ...inner];
}

/** Makes the page's `:hover` rules go on applying to `chain` after the pointer has left. Returns its clean-up. */
export function keepHoverStyles(chain: Element[]): () => void {
  const roots = new Set(chain.map((element) => element.getRootNode() as Document | ShadowRoot));
  const rules = [...roots]
    .flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets])
    .flatMap((sheet) => [...styleRules(sheet)])
    .map((rule) => ({ rule, selector: rule.selectorText }))
    .filter(({ selector }) => selector.includes(":hover"));
  for (const { rule, selector } of rules) rule.selectorText = selector.replace(HOVER_PSEUDO_CLASS, `[${HOVER_MARK}]`);
  for (const element of chain) element.setAttribute(HOVER_MARK, "");
  return () => {
    for (const { rule, selector } of rules) rule.selectorText = selector;
    for (const element of chain) element.removeAttribute(HOVER_MARK);
  };
}
