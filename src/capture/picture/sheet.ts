import type { Assets } from "./assets.ts";

/** What changes nothing in a still picture, or repeats another property in other words. */
const IDLE =
  /^(--|animation|transition|scroll|overscroll|view-|anchor|position-|offset|contain-|container|content|caret|cursor|pointer|touch|user-|will-|speak|app-|inter(act|est|pol)|math|ruby|break-|page|print|orphans|widows|timeline|trigger|reading|overlay|overflow-anchor|dynamic|forced|buffered|corner|row-rule|shape-|text-(emphasis|size)|font-(synthesis|palette|language|variant-[aep])|-webkit-(tap|user|locale|rtl|border|writing|text-(comb|orie|deco)|mask-box|line-break|box-(?!orient))|zoom)|(^|-)(block|inline)(-|$)|(start|end)-radius/;
const SVG_ONLY =
  /^(fill|stroke|stop-|flood|lighting|marker|paint|vector|clip-rule|color-(int|ren)|text-anchor|.*baseline|(c|r)?[xy]$|[dr]$)/;

/** The copy's style sheet. Each element gets a class holding its computed style, so none of the page's CSS is needed. */
export interface Sheet {
  /** The classes for a computed style. A `native` control keeps the background and border that the browser gives it. */
  classOf(style: CSSStyleDeclaration, options?: { pseudo?: string; extra?: string; native?: boolean }): string;
  /** The class for a rule, given from after its selector. */
  rule(text: string): string;
  text(assets: Assets): Promise<string>;
}

export function createSheet(): Sheet {
  // The overlay's host has initial values, which keeps the classes short. Any other element would be as right.
  const baseStyle = getComputedStyle(document.querySelector("[data-maple-overlay]") ?? document.documentElement);
  const base = [...baseStyle]
    .filter((name) => !IDLE.test(name) && !SVG_ONLY.test(name))
    .concat("counter-reset", "counter-increment")
    .map((name) => [name, baseStyle.getPropertyValue(name)] as const);
  const classes = new Map<string, string>();

  function rule(text: string) {
    if (!classes.has(text)) classes.set(text, `c${classes.size}`);
    return classes.get(text) as string;
  }

  return {
    rule,
    classOf(style, { pseudo = "", extra = "", native } = {}) {
      let css = "";
      for (const [name, usual] of base) {
        if (native && /^(background|border)/.test(name)) continue;
        const value = style.getPropertyValue(name);
        if (value !== usual || native) css += `${name}:${value};`;
      }
      return rule(`${pseudo}{${css}${extra}}`) + (native || pseudo ? "" : " e");
    },
    async text(assets) {
      const usual = base.map(([name, value]) => `${name}:${value}`).join(";");
      const rules = [...classes].map(([text, name]) => `.${name}${text}`).join("");
      // Every property is set on every element, so it does not matter which of them inherit.
      return assets.inline(`:where(.e),:where(.e)::before,:where(.e)::after{${usual}}${rules}`);
    },
  };
}
