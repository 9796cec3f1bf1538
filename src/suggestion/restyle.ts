import { isAllowed } from "../review/suggestion/allowed.ts";
import type { Suggestion } from "../review/suggestion/schema.ts";

/** Nothing but Maple's own rules reads it, and an app that renders again leaves it alone. */
export const MARK = "data-maple-suggested";
/** Outweighs the selectors of the page's own important rules. */
const WEIGHT = ":not(#_#_#_#_#_)";

/** How deep a change of an inherited colour may start one transition after another. */
const MAX_TRANSITION_ROUNDS = 5;

let marks = 0;

export const appliedAs = (property: string) => (property === "background" ? "background-color" : property);

/** Makes a change of styles take effect at once. The page's own transitions that are under way go on. */
function atOnce(element: Element, change: () => void): void {
  const transitions = () => element.getAnimations({ subtree: true }).filter((each) => "transitionProperty" in each);
  const own = transitions();
  change();
  for (let round = 0; round < MAX_TRANSITION_ROUNDS; round++) {
    const started = transitions().filter((each) => !own.includes(each));
    if (started.length === 0) return;
    for (const transition of started) transition.cancel();
  }
}

/** Among important rules the first layer wins, so Maple's go into that. */
function firstLayer({ styleSheets }: Document | ShadowRoot): string {
  for (const sheet of styleSheets) {
    try {
      for (const rule of sheet.cssRules) {
        const { nameList, name, layerName } = rule as CSSLayerStatementRule & CSSLayerBlockRule & CSSImportRule;
        const layer = rule.constructor.name === "CSSLayerBlockRule" ? name : (nameList?.[0] ?? layerName);
        if (layer) return layer;
      }
    } catch {
      // A sheet from another origin keeps its rules to itself.
    }
  }
  return "";
}

/** What has to give way for a width to show. */
function roomFor(element: Element): [string, string][] {
  const around = element.parentElement && getComputedStyle(element.parentElement);
  const isInRow = around?.display.includes("flex") && around.flexDirection.startsWith("row");
  return Object.entries({ "min-width": "0", "max-width": "none", ...(isInRow && { flex: "none" }) });
}

/**
 * Gives an element suggested styles, and returns the function that takes them back. They are in a constructed sheet,
 * which a strict policy allows, so the app's own classes and `style` stay as it set them.
 */
export function restyle(element: Element, styles: Suggestion["styles"] = {}): () => void {
  const declarations = Object.entries(styles).flatMap(([property, { to }]): [string, string][] =>
    isAllowed(property, to) ? [[appliedAs(property), to], ...(property === "width" ? roomFor(element) : [])] : [],
  );
  const view = element.ownerDocument.defaultView;
  if (declarations.length === 0 || !view) return () => {};
  const root = element.getRootNode() as Document | ShadowRoot;
  const mark = `${++marks}`;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(`@layer ${firstLayer(root)} { [${MARK}~="${mark}"]${WEIGHT} {} }`);
  const { style } = (sheet.cssRules[0] as CSSLayerBlockRule).cssRules[0] as CSSStyleRule;
  for (const [property, value] of declarations) style.setProperty(property, value, "important");

  // Only an important value in the element's own `style` beats every sheet.
  const own = (element as HTMLElement).style;
  const outranking = [...style].filter((property) => own?.getPropertyPriority(property));
  const setPriority = (priority: string) => {
    for (const property of outranking) own.setProperty(property, own.getPropertyValue(property), priority);
  };
  const otherMarks = () => (element.getAttribute(MARK) ?? "").split(" ").filter((each) => each && each !== mark);

  atOnce(element, () => {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    element.setAttribute(MARK, [...otherMarks(), mark].join(" "));
    setPriority("");
  });
  return () =>
    atOnce(element, () => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      if (otherMarks().length > 0) element.setAttribute(MARK, otherMarks().join(" "));
      else element.removeAttribute(MARK);
      setPriority("important");
    });
}
