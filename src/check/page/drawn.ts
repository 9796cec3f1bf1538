import { isContent, isElement, isText } from "../../anchor/tree.ts";
import { DEV_TOOLS } from "../../replay/page/sources.ts";
import { alphaOf } from "./alpha.ts";
import { type Axis, cutAlong, type Edges, isEmpty } from "./geometry.ts";

/** An element that a person can see, or can scroll to. All boxes are in the viewport's pixels. */
export interface Drawn {
  element: Element;
  style: CSSStyleDeclaration;
  edges: Edges;
  parent: Drawn | undefined;
  /** The next one outward that can clip it. That is not the parent of an element which is out of the flow. */
  holder: Drawn | undefined;
  /** The nearest around it that is fixed, sticky or scrolls. What is in different layers may overlap by design. */
  layer: Drawn | undefined;
  overflow: Record<Axis, "shows" | "clips" | "scrolls">;
  opacity: number;
  isVisible: boolean;
  /** It is turned, or keeps moving, so its boxes say little about where it is drawn. */
  isUnsteady: boolean;
  /** Its own words, without those of its children. */
  text: string;
  /** The lines of those words, each only as tall as the letters. */
  lines: Edges[];
}

const MIN_OPACITY = 0.05;
const MIN_FONT_PX = 4;
/** Capitals are about this tall, as a share of the font's size. */
export const LETTER_HEIGHT = 0.7;
const NO_LAID_OUT_CHILDREN = ["svg", "select", "textarea", "canvas", "video", "audio", "iframe", "object", "math"];
const ICON_FONT = /icon|symbols|awesome/i;
const CLIPPED_AWAY = /^rect\([01]px,? [01]px,? [01]px,? [01]px\)$|^inset\((50|100)%\)$/;
const TURNED = /^matrix\([^,]+, (?!0,)|^matrix3d/;

export function* outward(from: Drawn | undefined, link: "parent" | "holder" = "parent"): Generator<Drawn> {
  for (let at = from; at; at = at[link]) yield at;
}

export const isInside = (inner: Drawn, outer: Drawn) => [...outward(inner)].includes(outer);

export const isOutOfFlow = ({ style }: Drawn) => style.position === "absolute" || style.position === "fixed";

export const hasTransform = ({ style }: Drawn) => style.transform !== "none" || style.translate !== "none";

/** The element whose `overflow` the window takes. */
export function windowsOverflowFrom(): Element {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? (document.body ?? root) : root;
}

function overflowOf(style: CSSStyleDeclaration): Drawn["overflow"] {
  const { overflowX, overflowY } = style;
  const hasBox =
    (overflowX !== "visible" || overflowY !== "visible") && !["inline", "contents"].includes(style.display);
  function kindOf(value: string) {
    if (!hasBox || value === "visible") return "shows";
    return value === "hidden" || value === "clip" ? "clips" : "scrolls";
  }
  return { x: kindOf(overflowX), y: kindOf(overflowY) };
}

function holderOf(element: Element, position: string, parent: Drawn | undefined): Drawn | undefined {
  if (position !== "absolute" && position !== "fixed") return parent;
  if (element.matches(":modal, :popover-open")) return undefined;
  const holds = (each: Drawn) => hasTransform(each) || (position === "absolute" && each.style.position !== "static");
  return [...outward(parent)].find(holds);
}

export const scrollsAlong = ({ element, overflow }: Drawn, axis: Axis) =>
  overflow[axis] === "scrolls" &&
  (axis === "x" ? element.scrollWidth > element.clientWidth : element.scrollHeight > element.clientHeight);

/** The box inside the borders, at which an element clips. */
export function innerEdges({ edges, style }: Drawn): Edges {
  const border = (side: string) => Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
  return {
    left: edges.left + border("left"),
    top: edges.top + border("top"),
    right: edges.right - border("right"),
    bottom: edges.bottom - border("bottom"),
  };
}

/** What is left of a box inside `from` once it is clipped. What scrolling brings into view counts as shown. */
export function shownPart(edges: Edges, from: Drawn | undefined): Edges {
  let shown = edges;
  for (const axis of ["x", "y"] as const) {
    for (const holder of outward(from, "holder")) {
      if (holder.overflow[axis] === "scrolls") break;
      if (holder.overflow[axis] === "clips") shown = cutAlong(shown, innerEdges(holder), axis);
    }
  }
  return shown;
}

/** False for what is kept beside the page, such as a skip link or a closed drawer. */
function isOnPage(edges: Edges, { layer }: Pick<Drawn, "layer">): boolean {
  const { left, right, bottom } = edges;
  if (layer?.style.position === "fixed") return right > 1 && left < innerWidth - 1;
  // What is in a scroller can be brought to wherever the scroller is.
  if (layer) return isOnPage(layer.edges, { layer: layer.holder?.layer });
  const isBeforeStart = right + scrollX <= 0 && getComputedStyle(document.documentElement).direction === "ltr";
  return !isBeforeStart && bottom + scrollY > 0;
}

export function isShown(drawn: Drawn): boolean {
  return drawn.isVisible && isOnPage(drawn.edges, drawn) && !isEmpty(shownPart(drawn.edges, drawn.holder));
}

function linesOf(node: Text, drawn: Drawn): Edges[] {
  const { style } = drawn;
  const size = Number.parseFloat(style.fontSize);
  const isInked = alphaOf(style.webkitTextFillColor) > 0 || style.backgroundClip.includes("text");
  if (!drawn.isVisible || size < MIN_FONT_PX || !isInked || ICON_FONT.test(style.fontFamily.split(",")[0] ?? ""))
    return [];
  const range = new Range();
  range.setStart(node, node.length - node.data.trimStart().length);
  range.setEnd(node, node.data.trimEnd().length);
  return [...range.getClientRects()]
    .map(({ left, right, top, bottom, height }) => {
      const margin = Math.max(0, height - size * LETTER_HEIGHT) / 2;
      return { left, right, top: top + margin, bottom: bottom - margin };
    })
    .filter((line) => !isEmpty(line) && isOnPage(line, drawn));
}

function childNodesOf(element: Element): Iterable<Node> {
  if (NO_LAID_OUT_CHILDREN.includes(element.localName)) return [];
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  return slotted?.length ? slotted : (element.shadowRoot ?? element).childNodes;
}

function isHiddenWhole({ style, edges, overflow, opacity }: Drawn): boolean {
  const isSpeck = (overflow.x !== "shows" || overflow.y !== "shows") && isEmpty(edges);
  return opacity < MIN_OPACITY || isSpeck || CLIPPED_AWAY.test(style.clip) || CLIPPED_AWAY.test(style.clipPath);
}

/** All that the page draws, in the order of the tree, without what is there only for screen readers. */
export function surveyDrawn(): Drawn[] {
  const all: Drawn[] = [];
  const forWindow = [document.documentElement, windowsOverflowFrom()];
  const running = document.getAnimations().filter(({ playState }) => playState === "running");
  const animated = new Set(running.map(({ effect }) => (effect as KeyframeEffect | null)?.target));

  function visit(element: Element, parent: Drawn | undefined) {
    if (!isContent(element) || element.matches(DEV_TOOLS)) return;
    const style = getComputedStyle(element);
    if (style.display !== "contents" && !element.checkVisibility()) return;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const { position } = style;
    const holder = holderOf(element, position, parent);
    const isTurned = TURNED.test(style.transform) || style.rotate !== "none" || style.writingMode !== "horizontal-tb";
    const drawn: Drawn = {
      element,
      style,
      edges: { left, top, right, bottom },
      parent,
      holder,
      layer: holder?.layer,
      overflow: forWindow.includes(element) ? { x: "shows", y: "shows" } : overflowOf(style),
      opacity: (parent?.opacity ?? 1) * Number(style.opacity),
      isVisible: style.visibility === "visible",
      isUnsteady: !!parent?.isUnsteady || isTurned || animated.has(element),
      text: "",
      lines: [],
    };
    if (isHiddenWhole(drawn)) return;
    const floats =
      position === "fixed" ||
      position === "sticky" ||
      (position === "absolute" && element.matches(":modal, :popover-open"));
    if (floats || scrollsAlong(drawn, "x") || scrollsAlong(drawn, "y")) drawn.layer = drawn;
    all.push(drawn);
    for (const child of childNodesOf(element)) {
      if (isElement(child)) visit(child, drawn);
      else if (isText(child)) {
        drawn.text += child.data;
        if (child.data.trim()) drawn.lines.push(...linesOf(child, drawn));
      }
    }
  }

  visit(document.documentElement, undefined);
  return all;
}

export const showsText = (drawn: Drawn) => drawn.lines.some((line) => !isEmpty(shownPart(line, drawn)));
