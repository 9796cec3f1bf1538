import { splitOutside } from "../../review/selector-list.ts";

export interface CssDeclaration {
  property: string;
  value: string;
}

/** The declarations as they were written. Iterating over the style would split each shorthand into its longhands. */
export function declarationsOf(style: CSSStyleDeclaration): CssDeclaration[] {
  return splitOutside(style.cssText, ";").map((declaration) => {
    const colon = declaration.indexOf(":");
    return { property: declaration.slice(0, colon), value: declaration.slice(colon + 1).trim() };
  });
}
