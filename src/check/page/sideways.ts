import { type Drawn, innerEdges, isInside, outward, scrollsAlong, shownPart, windowsOverflowFrom } from "./drawn.ts";
import { type PageFault, px } from "./fault.ts";
import { type Edges, intersection, lengthOf, reachPast, union } from "./geometry.ts";
import { kindOf } from "./kind.ts";

/** Sizes are rounded to whole pixels. */
const ROUNDING_PX = 1;
/** An app's own scrolling pane covers this much of the window's width and height, even beside a side bar. */
const PANE_SHARE = 0.7;
const MAX_CHILDREN_TRIED = 8;
const WHOLE = "table, pre, img, svg, canvas, video, iframe, input, select, textarea, button";

export function windowEdges(): Edges {
  return { left: -scrollX, top: -scrollY, right: document.documentElement.clientWidth - scrollX, bottom: innerHeight };
}

const excessOf = (element: Element) => element.scrollWidth - element.clientWidth;

const windowScroller = () => document.scrollingElement ?? document.documentElement;

export function windowScrollsSideways(): boolean {
  return (
    !/hidden|clip/.test(getComputedStyle(windowsOverflowFrom()).overflowX) && excessOf(windowScroller()) > ROUNDING_PX
  );
}

const isDialog = ({ element }: Drawn) => element.matches("dialog, [role=dialog], [role=alertdialog]");

/** A dialog or a main pane scrolls in place of the window. A table's or a board's own scroller has no page heading. */
function isMainPane(drawn: Drawn): boolean {
  const { element, edges } = drawn;
  const isLarge = lengthOf(edges, "x") > innerWidth * PANE_SHARE && lengthOf(edges, "y") > innerHeight * PANE_SHARE;
  const holdsPage = () => element.matches("main, body, :has(main, h1)");
  return scrollsAlong(drawn, "x") && excessOf(element) > ROUNDING_PX && (isDialog(drawn) || (isLarge && holdsPage()));
}

/** Takes an element out of the flow, and gives a function that puts it back. */
function takeOut({ element }: Drawn): () => void {
  const hadStyle = element.hasAttribute("style");
  // A constructed declaration passes a content security policy, which the attribute does not.
  const { style } = element as HTMLElement;
  const { cssText } = style;
  style.setProperty("position", "absolute", "important");
  return () => {
    style.cssText = cssText;
    if (!hadStyle) element.removeAttribute("style");
  };
}

function isWidenedBy(wide: Drawn, others: Drawn[]): boolean {
  const undo = others.map(takeOut);
  const { width } = wide.element.getBoundingClientRect();
  for (const putBack of undo) putBack();
  return width < lengthOf(wide.edges, "x") - ROUNDING_PX;
}

/**
 * The innermost element that makes a wrapper too wide, if the wrapper only grows with its content. The rows of a list
 * widen it together, so those of one kind are tried as one.
 */
function widener(wide: Drawn, all: Drawn[], suspects = new Set([wide])): Drawn {
  const [first = wide] = suspects;
  if (first.element.matches(WHOLE) || first.lines.length > 0) return first;
  const byKind = new Map<string, Drawn[]>();
  for (const child of all.filter(({ parent }) => parent && suspects.has(parent))) {
    const isLarge = lengthOf(child.edges, "x") > lengthOf(wide.edges, "x") / 2;
    if (isLarge) byKind.set(kindOf(child), [...(byKind.get(kindOf(child)) ?? []), child]);
  }
  const kinds = [...byKind.values()].slice(0, MAX_CHILDREN_TRIED);
  const kind = kinds.find((each) => isWidenedBy(wide, each));
  const one = kind?.slice(0, MAX_CHILDREN_TRIED).find((each) => isWidenedBy(wide, [each]));
  return kind ? widener(wide, all, new Set(one ? [one] : kind)) : first;
}

/** Siblings in one row push each other out, and those of one column all grow to the widest. */
function byCause(crossing: Drawn[]): [Drawn, ...Drawn[]][] {
  const groups: [Drawn, ...Drawn[]][] = [];
  for (const drawn of crossing) {
    const { parent, edges } = drawn;
    const isPushedBy = (other: Drawn) =>
      !!parent &&
      isInside(other, parent) &&
      lengthOf(intersection(other.edges, edges), "y") >= Math.min(1, lengthOf(edges, "y"));
    const isStretchedWith = (other: Drawn) =>
      other.parent === parent &&
      !!parent?.style.display.includes("grid") &&
      Math.abs(other.edges.right - edges.right) < ROUNDING_PX;
    const group = groups.find(([first]) => isPushedBy(first) || isStretchedWith(first));
    if (group) group.push(drawn);
    else groups.push([drawn]);
  }
  return groups;
}

function causeOf([first, ...others]: [Drawn, ...Drawn[]]): Drawn {
  // A row of like items is too long as a whole.
  const isList = others.length > 1 && others.every((other) => kindOf(other) === kindOf(first));
  if (isList && first.parent) return first.parent;
  return others.slice(0, MAX_CHILDREN_TRIED).find((other) => isWidenedBy(first, [other])) ?? first;
}

function culpritsIn(pane: Drawn | undefined, all: Drawn[]): PageFault[] {
  const bounds = pane ? innerEdges(pane) : windowEdges();
  const side = getComputedStyle(pane?.element ?? document.documentElement).direction === "rtl" ? "left" : "right";
  const crossing = new Map<Drawn, Edges>();
  for (const drawn of all) {
    const reach = drawn.lines.reduce(
      (sum, line) => union(sum, shownPart(line, drawn)),
      shownPart(drawn.edges, drawn.holder),
    );
    if (reachPast(reach, bounds, side) <= ROUNDING_PX || lengthOf(reach, "x") <= 0) continue;
    const holders = [...outward(drawn.holder, "holder")];
    const isFixed = !pane && [drawn, ...holders].some(({ style }) => style.position === "fixed");
    if (isFixed || holders.find(({ overflow }) => overflow.x === "scrolls") !== pane) continue;
    if (!holders.some((holder) => crossing.has(holder))) crossing.set(drawn, reach);
  }
  const excess = excessOf(pane?.element ?? windowScroller());
  const message = `The ${pane && isDialog(pane) ? "dialog" : "page"} scrolls sideways by ${px(excess)}`;
  if (crossing.size === 0) return [{ rule: "sideways-scroll", message: `${message}.`, ...(pane && { at: pane }) }];
  return byCause([...crossing.keys()]).map((group) => {
    const at = widener(causeOf(group), all);
    const reach = Math.max(...group.map((each) => reachPast(crossing.get(each) ?? each.edges, bounds, side)));
    const cause = `this reaches ${px(reach)} past its ${side} edge`;
    const edges = [...at.lines, ...group.filter(({ parent }) => parent === at).map((each) => each.edges)].reduce(
      union,
      at.edges,
    );
    return { rule: "sideways-scroll", message: `${message}: ${cause}.`, at, also: group, edges };
  });
}

/** What makes the window, or the pane that stands in for it, scroll sideways. */
export function findSidewaysScroll(all: Drawn[]): PageFault[] {
  const panes = [...(windowScrollsSideways() ? [undefined] : []), ...all.filter(isMainPane)];
  return panes.flatMap((pane) => culpritsIn(pane, all));
}
