import { affectsPicture } from "./properties.ts";

/** This class gives every property its usual value, so that an element's own class needs only the differences. */
const BASE_CLASS = "e";

/** A `url()` that names a file, and not data or a part of this document. */
export const FILE_URL = /(^|[ (])url\("(?!data:|#)/;

export interface SheetOptions {
  pseudo?: string;
  extra?: string;
  /** Matches the names of the only properties to copy. */
  only?: RegExp;
  /** Is told of each property that is left out because it names a file. */
  onFile?(name: string, value: string): void;
}

/** The copy's style sheet. Each element gets a class holding its computed style, so none of the page's CSS is needed. */
export interface CopySheet {
  /** The classes for a computed style. */
  classOf(style: CSSStyleDeclaration, options: SheetOptions): string;
  text(): string;
}

/** A fill colour that is set outright would outrank the `color` of a marker, a placeholder or any other part. */
function valueIn(style: CSSStyleDeclaration, name: string): string {
  const value = style.getPropertyValue(name);
  return name === "-webkit-text-fill-color" && value === style.color ? "currentcolor" : value;
}

export function createSheet(): CopySheet {
  // The overlay's host has initial values, which keeps the classes short. Any other element would be as right.
  const baseStyle = getComputedStyle(document.querySelector("[data-maple-overlay]") ?? document.documentElement);
  const base = [...baseStyle].filter(affectsPicture).map((name) => ({ name, usual: valueIn(baseStyle, name) }));
  const classes = new Map<string, string>();

  return {
    classOf(style, { pseudo = "", extra = "", only, onFile }) {
      let css = "";
      for (const { name, usual } of base) {
        if (only?.test(name) === false) continue;
        const value = valueIn(style, name);
        if (value === usual && !only) continue;
        if (FILE_URL.test(value)) onFile?.(name, value);
        // WebKit reports an infinite radius without its `calc()`, which is not valid CSS.
        else css += `${name}:${value.replaceAll("infinity * 1px", "1e6px")};`;
      }
      const rule = `${pseudo}{${css}${extra}}`;
      const own = classes.get(rule) ?? `c${classes.size}`;
      classes.set(rule, own);
      return only || pseudo ? own : `${own} ${BASE_CLASS}`;
    },
    text() {
      const baseCss = base.map(({ name, usual }) => `${name}:${usual}`).join(";");
      const baseSelector = `:where(.${BASE_CLASS})`;
      const rules = [...classes].map(([text, name]) => `.${name}${text}`).join("");
      // Every property is set on every element, so it does not matter which of them inherit.
      return `${baseSelector},${baseSelector}::before,${baseSelector}::after{${baseCss}}${rules}`;
    },
  };
}
