import { addRules } from "./add-rules.ts";
import { alphaOf } from "./alpha.ts";
import { between, isDisplaced, popUpAround } from "./deliberate.ts";
import { type Drawn, innerEdges, isInside, isOutOfFlow, isShown, LETTER_HEIGHT, outward, shownPart } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import {
  areaOf,
  type Edges,
  grown,
  intersectingPairs,
  intersection,
  isEmpty,
  isWithin,
  lengthOf,
  union,
} from "./geometry.ts";
import { isFaint } from "./paint.ts";
import { scrollTo } from "./scroll-to.ts";

export interface Overlap extends PageFault {
  at: Drawn;
  parties: Drawn[];
}

/** A line of text, or a box that is a control or hides what is under it. */
interface Patch {
  drawn: Drawn;
  edges: Edges;
  isText: boolean;
}

const MIN_WIDTH_PX = 4;
const MIN_HEIGHT_PX = 3;
/** Initials and counters are stacked by design. */
const MAX_TOKEN_CHARS = 3;
/** A text this many times larger than another is a backdrop for it. */
const BACKDROP_RATIO = 3.5;
/** Each costs a scroll and a hit test. The rows of a list repeat one cause, so the rest add little. */
const MAX_PAIRS_TESTED = 400;
const MIN_HIDDEN_SHARE = 0.3;
const VEIL_ALPHA = 0.3;
const CONTROLS = "button, input, select, textarea, a[href], [role=button]";
const TEXT_FIELDS = ["text", "email", "search", "url", "tel", "number"];
const PICTURES = "img, video, canvas, iframe";

const isControl = ({ element, style }: Drawn) => element.matches(CONTROLS) && style.display !== "inline";

const isSolid = ({ element, style, opacity }: Drawn) =>
  opacity > 0.9 && (alphaOf(style.backgroundColor) > 0.9 || element.matches(PICTURES));

/** What dims a part of the page, as under the word "Loading". */
const isVeil = (drawn: Drawn) => isOutOfFlow(drawn) && alphaOf(drawn.style.backgroundColor) >= VEIL_ALPHA;

const isToken = ({ text, element }: Drawn) =>
  (element instanceof HTMLInputElement ? element.value : text).trim().length <= MAX_TOKEN_CHARS;
const sizeOf = ({ style }: Drawn) => Number.parseFloat(style.fontSize);

/** A field's value is in no text node, so its place is worked out from its font. */
function valueLines(drawn: Drawn): Edges[] {
  const { element, style } = drawn;
  if (!(element instanceof HTMLInputElement) || !TEXT_FIELDS.includes(element.type) || !element.value) return [];
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const isFromLeft = style.direction === "ltr" && ["start", "left"].includes(style.textAlign);
  if (!pen || !isFromLeft || !isShown(drawn)) return [];
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const padding = (side: string) => Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const inner = innerEdges(drawn);
  const left = inner.left + padding("left");
  const right = Math.min(left + pen.measureText(element.value).width, inner.right - padding("right"));
  const middle = (inner.top + padding("top") + inner.bottom - padding("bottom")) / 2;
  return [grown({ left, right, top: middle, bottom: middle }, 0, (sizeOf(drawn) * LETTER_HEIGHT) / 2)];
}

function patchesOf(drawn: Drawn): Patch[] {
  if (drawn.isUnsteady) return [];
  const lines = isFaint(drawn)
    ? []
    : [...drawn.lines, ...valueLines(drawn)].map((line) => ({ drawn, edges: shownPart(line, drawn), isText: true }));
  const hasBox = drawn.style.display !== "inline" || drawn.element.matches(PICTURES);
  const isBox = hasBox && (isControl(drawn) || isSolid(drawn)) && isShown(drawn);
  const box = isBox ? [{ drawn, edges: shownPart(drawn.edges, drawn.holder), isText: false }] : [];
  return [...lines, ...box].filter(({ edges }) => !isEmpty(edges));
}

function textsMayClash(a: Drawn, b: Drawn): boolean {
  const isCopy = a !== b && a.text.trim() === b.text.trim();
  const isBackdrop = Math.max(sizeOf(a), sizeOf(b)) / Math.min(sizeOf(a), sizeOf(b)) > BACKDROP_RATIO;
  return !isCopy && !isBackdrop && !(isToken(a) && isToken(b));
}

function controlsClash(a: Patch, b: Patch): boolean {
  const isRound = ({ drawn, edges }: Patch) =>
    Math.abs(lengthOf(edges, "x") - lengthOf(edges, "y")) < 2 && !drawn.text.trim();
  // A button in a field or on a card that is a link, and a row of avatars.
  const isMeant = isWithin(a.edges, b.edges) || isWithin(b.edges, a.edges) || (isRound(a) && isRound(b));
  const isNested = isInside(a.drawn, b.drawn) || isInside(b.drawn, a.drawn);
  return isControl(a.drawn) && isControl(b.drawn) && !isMeant && !isNested;
}

/** Whether a larger box that is no control lies across a good part of a control. */
function mayHideControl(box: Patch, control: Patch): boolean {
  const share = areaOf(intersection(box.edges, control.edges)) / areaOf(control.edges);
  const isAcross =
    share > MIN_HIDDEN_SHARE && !isWithin(control.edges, box.edges) && areaOf(box.edges) > 2 * areaOf(control.edges);
  return (
    isAcross &&
    isControl(control.drawn) &&
    !isControl(box.drawn) &&
    !isInside(control.drawn, box.drawn) &&
    !isInside(box.drawn, control.drawn)
  );
}

function mayHide(box: Patch, { drawn: text }: Patch): boolean {
  if (!isSolid(box.drawn) || isToken(text) || isInside(text, box.drawn)) return false;
  // A text that is wholly under a panel is on a card or a slide further down the pile.
  return isControl(box.drawn) || !text.lines.every((line) => isWithin(line, box.edges));
}

function mayClash(a: Patch, b: Patch): boolean {
  const shared = intersection(a.edges, b.edges);
  // Lines are only as tall as their capitals here, so two that meet at all are tangled.
  const minHeight = a.isText && b.isText ? 0 : MIN_HEIGHT_PX;
  if (a.drawn.layer !== b.drawn.layer || lengthOf(shared, "x") < MIN_WIDTH_PX || lengthOf(shared, "y") < minHeight)
    return false;
  // A line with an ellipsis has two boxes: one for all of it, and one for what shows.
  const isOneLine = a.drawn === b.drawn && Math.abs(a.edges.top - b.edges.top) < 1;
  if (a.isText && b.isText) return !isOneLine && textsMayClash(a.drawn, b.drawn);
  if (!a.isText && !b.isText) return controlsClash(a, b) || mayHideControl(a, b) || mayHideControl(b, a);
  return a.isText ? mayHide(b, a) : mayHide(a, b);
}

/** What is drawn at the middle of a box, topmost first. */
function stackAt(drawn: Drawn, shared: Edges, byElement: Map<Element, Drawn>): Drawn[] {
  const { edges, back } = scrollTo(drawn, shared);
  const root = drawn.element.getRootNode() as Document | ShadowRoot;
  const elements = root.elementsFromPoint((edges.left + edges.right) / 2, (edges.top + edges.bottom) / 2);
  back();
  return elements.flatMap((element) => byElement.get(element) ?? []);
}

/** Says what can be seen of a clash, given which of the two is on top and what else is. */
function describeClash(upper: Patch, lower: Patch, stack: Drawn[]): string | undefined {
  const hides = (patch: Patch) =>
    stack
      .slice(0, stack.indexOf(patch.drawn))
      .some((each) => (isSolid(each) || isVeil(each)) && each.layer === patch.drawn.layer);
  if (hides(upper)) return undefined;
  if (upper.isText) return lower.isText && !hides(lower) ? "Two texts are drawn over each other." : undefined;
  if (lower.isText) return "This covers a part of a text.";
  if (!isControl(lower.drawn)) return undefined;
  return isControl(upper.drawn) ? "Two controls overlap." : "This covers a part of a control.";
}

/** The element that was moved onto the other, or else the one that has outgrown its place. */
function culpritOf(upper: Patch, lower: Patch): Pick<Overlap, "at" | "also"> {
  const common = [...outward(upper.drawn)].find((each) => isInside(lower.drawn, each));
  const sides = [upper, lower].map((patch) => ({ patch, chain: between(patch.drawn, common) }));
  const moved = sides.flatMap(({ chain }) => chain.findLast(isDisplaced) ?? [])[0];
  if (moved) return { at: moved };
  for (const { patch, chain } of sides) {
    const outgrown = chain.find(({ edges, style }) => style.display !== "inline" && !isWithin(patch.edges, edges));
    if (outgrown) return { at: outgrown };
  }
  return { at: upper.drawn };
}

/** Runs hit tests that also find the elements which let the pointer through. */
function withAllHittable<T>(test: () => T): T {
  const remove = addRules("* { pointer-events: auto !important }");
  try {
    return test();
  } finally {
    remove();
  }
}

/** Texts over each other, controls over each other, and boxes that hide a part of a text. */
export function findOverlaps(all: Drawn[]): Overlap[] {
  const pairs = [...intersectingPairs(all.flatMap(patchesOf))].filter(
    ([a, b]) => mayClash(a, b) && popUpAround(a.drawn) === popUpAround(b.drawn),
  );
  if (pairs.length === 0) return [];
  const byElement = new Map(all.map((drawn) => [drawn.element, drawn]));
  return withAllHittable(() =>
    pairs.slice(0, MAX_PAIRS_TESTED).flatMap(([a, b]): Overlap[] => {
      const stack = stackAt(a.drawn, intersection(a.edges, b.edges), byElement);
      if (!stack.includes(a.drawn) || !stack.includes(b.drawn)) return [];
      const [upper, lower] = stack.indexOf(a.drawn) < stack.indexOf(b.drawn) ? [a, b] : [b, a];
      const message = describeClash(upper, lower, stack);
      if (!message) return [];
      const edges =
        upper.isText || !lower.isText ? union(a.edges, b.edges) : union(lower.edges, intersection(a.edges, b.edges));
      return [{ rule: "overlap", message, ...culpritOf(upper, lower), parties: [a.drawn, b.drawn], edges }];
    }),
  );
}
