import type { PageAssets } from "./assets.ts";
import { affectsPicture } from "./properties.ts";

/** This class gives every property its usual value, so that an element's own class needs only the differences. */
const BASE_CLASS = "e";

/** The copy's style sheet. Each element gets a class holding its computed style, so none of the page's CSS is needed. */
export interface CopySheet {
  /** The classes for a computed style. A `native` control keeps the background and border that the browser gives it. */
  classOf(style: CSSStyleDeclaration, options?: { pseudo?: string; extra?: string; native?: boolean }): string;
  /** The class for a rule. `text` is what follows the class name, such as `::placeholder{color:grey}`. */
  rule(text: string): string;
  text(assets: PageAssets): Promise<string>;
}

export function createSheet(): CopySheet {
  // The overlay's host has initial values, which keeps the classes short. Any other element would be as right.
  const baseStyle = getComputedStyle(document.querySelector("[data-maple-overlay]") ?? document.documentElement);
  const base = [...baseStyle]
    .filter(affectsPicture)
    .concat("counter-reset", "counter-increment")
    .map((name) => ({ name, usual: baseStyle.getPropertyValue(name) }));
  const classes = new Map<string, string>();

  function rule(text: string) {
    if (!classes.has(text)) classes.set(text, `c${classes.size}`);
    return classes.get(text) as string;
  }

  return {
    rule,
    classOf(style, { pseudo = "", extra = "", native } = {}) {
      let css = "";
      for (const { name, usual } of base) {
        if (native && /^(background|border)/.test(name)) continue;
        const value = style.getPropertyValue(name);
        if (value !== usual || native) css += `${name}:${value};`;
      }
      const own = rule(`${pseudo}{${css}${extra}}`);
      return native || pseudo ? own : `${own} ${BASE_CLASS}`;
    },
    async text(assets) {
      const baseCss = base.map(({ name, usual }) => `${name}:${usual}`).join(";");
      const baseSelector = `:where(.${BASE_CLASS})`;
      const rules = [...classes].map(([text, name]) => `.${name}${text}`).join("");
      // Every property is set on every element, so it does not matter which of them inherit.
      return assets.inline(`${baseSelector},${baseSelector}::before,${baseSelector}::after{${baseCss}}${rules}`);
    },
  };
}
