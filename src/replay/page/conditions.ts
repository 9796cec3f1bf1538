import { shownNow } from "../../capture/shown.ts";
import type { Shown } from "../../review/context.ts";

/** A class or an attribute in a selector, such as `.theme-dark` or `[data-bs-theme="dark"]`. */
const SWITCH = /\.(?<name>[\w-]+)(?![\w\\-])|\[(?<attribute>[\w-]+)[~*^]?="(?<value>[\w-]+)"\]/g;
const MAX_SWITCHES = 12;

type Change = (element: Element) => void;

function selectorsOf(rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    const inner = (rule as CSSImportRule).styleSheet ? sheetSelectors((rule as CSSImportRule).styleSheet) : [];
    const nested = (rule as CSSGroupingRule).cssRules ? selectorsOf((rule as CSSGroupingRule).cssRules) : [];
    return [(rule as CSSStyleRule).selectorText ?? "", ...inner, ...nested];
  });
}

function sheetSelectors(sheet: CSSStyleSheet | null): string[] {
  try {
    return sheet ? selectorsOf(sheet.cssRules) : [];
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}

/** The switches that the page's own style sheets have for a theme. A comment names none, so it can set none. */
function switchesFor(theme: string): Change[] {
  const word = new RegExp(`^([a-z]+[-_]+)*${theme}([-_]?(mode|theme))?$`, "i");
  const found = new Map<string, Change>();
  const selectors = [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(sheetSelectors);
  for (const { 0: text, groups = {} } of selectors.join().matchAll(SWITCH)) {
    const { name, attribute, value } = groups;
    // Classes such as `bg-dark` paint one element, and are no theme.
    if (name && word.test(name) && (name === theme || /theme|mode|scheme|body|app/i.test(name))) {
      found.set(text, (element) => element.classList.add(name));
    }
    if (attribute && value && word.test(value)) found.set(text, (element) => element.setAttribute(attribute, value));
  }
  return [...found.values()].slice(0, MAX_SWITCHES);
}

function drawn(): Shown {
  // A colour that is fading is still the old one.
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  return shownNow();
}

/** Keeps the first change to the root or the body that makes the page draw the theme, and undoes the others. */
function switchTheme(theme: string): void {
  const other = new RegExp(`(?<![a-z])${theme === "dark" ? "light" : "dark"}(?![a-z])`, "g");
  const roots = [document.documentElement, document.body];
  const before = roots.flatMap((root) => [...root.attributes].map(({ name, value }) => ({ root, name, value })));
  function swapWords() {
    for (const { root, name, value } of before) {
      if (/^(class|style|theme|data-.*)$/.test(name)) root.setAttribute(name, value.replace(other, theme));
    }
  }
  function undo() {
    for (const root of roots) {
      const isOwn = (name: string) => before.some((each) => each.root === root && each.name === name);
      for (const name of root.getAttributeNames()) if (!isOwn(name)) root.removeAttribute(name);
    }
    for (const { root, name, value } of before) if (root.getAttribute(name) !== value) root.setAttribute(name, value);
  }
  const switches = switchesFor(theme).flatMap((change) => roots.map((root) => () => change(root)));
  for (const change of [() => {}, ...switches]) {
    swapWords();
    change();
    if (drawn().theme === theme) return;
    undo();
  }
}

/** What the page shows by itself, and what it shows once its root is given the theme and the direction wanted. */
export function matchConditions({ theme, direction }: Shown): { own: Shown; now: Shown } {
  if (!document.body) return { own: {}, now: {} };
  const own = drawn();
  if (theme && theme !== own.theme) switchTheme(theme);
  if (direction && direction !== own.direction) document.documentElement.dir = direction;
  return { own, now: drawn() };
}
