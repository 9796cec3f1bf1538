import { pixels } from "./geometry.ts";
import { isTextChild, type SurveyedElement } from "./survey.ts";

const ATOMIC_TAGS = ["img", "svg", "canvas", "video", "iframe", "embed", "object", "audio"];
/** Text wraps around these when they float. Other floats are mostly columns of a layout. */
const WRAPPED_BY_TEXT = ["img", "figure", "aside", "table"];

interface PseudoElement {
  pseudo: string;
  style: CSSStyleDeclaration;
}

export const outOfFlow = ({ position }: CSSStyleDeclaration) => /absolute|fixed/.test(position);

export const hasWords = (node: SurveyedElement | Text) => isTextChild(node) && /[^ \t\r\n]/.test(node.data);

/** The styles of an element's `::before` and `::after`, where it has them. */
export function pseudosOf(element: Element): PseudoElement[] {
  return ["::before", "::after"]
    .map((pseudo) => ({ pseudo, style: getComputedStyle(element, pseudo) }))
    .filter(({ style }) => !["none", "normal", ""].includes(style.content) && style.display !== "none");
}

/** The children that have boxes, with those of `display: contents` in their parent's place. */
export function boxesIn({ children }: SurveyedElement): (SurveyedElement | Text)[] {
  return children.flatMap((child) => {
    if (isTextChild(child) || child.rect.width || child.rect.height) return child;
    const { display } = getComputedStyle(child.element);
    if (display === "none") return [];
    return display === "contents" && !child.children.some(hasWords) ? boxesIn(child) : child;
  });
}

/**
 * Whether an element's content has to be laid out again, because part of it cannot be measured: text, a list's marker
 * or a pseudo-element. Everywhere else each child is put where it was seen, which gets scrolling and sticking right
 * and lets all that is out of view be left out.
 */
export function needsFlow(
  { element }: SurveyedElement,
  style: CSSStyleDeclaration,
  children: (SurveyedElement | Text)[],
  pseudos: PseudoElement[],
): boolean {
  if (element.localName === "button" || element.localName === "fieldset") return true;
  if (style.display === "list-item" && style.listStyleType !== "none") return true;
  const onlyClearsFloats = ({ content, height }: CSSStyleDeclaration) =>
    (content === '""' || content === '" "') && height === "0px" && !/flex|grid/.test(style.display);
  if (pseudos.some((pseudo) => !outOfFlow(pseudo.style) && !onlyClearsFloats(pseudo.style))) return true;
  return children.some((child) => {
    if (isTextChild(child)) return hasWords(child);
    if (!child.inView) return false;
    const { float, display } = getComputedStyle(child.element);
    const wrapsText = float !== "none" && WRAPPED_BY_TEXT.includes(child.element.localName);
    return wrapsText || (["inline", "contents", "ruby"].includes(display) && !isAtomic(child.element));
  });
}

/** Whether an element draws its own content, so that its children are not copied as boxes. */
export const isAtomic = ({ localName }: Element) => ATOMIC_TAGS.includes(localName);

/** The numbers of a list's items, which the copy cannot count for itself once those out of view are gone. */
export function ordinalsIn(list: SurveyedElement): Map<SurveyedElement, number> {
  const { element } = list;
  const ordinals = new Map<SurveyedElement, number>();
  if (!element.matches("ol,ul,menu")) return ordinals;
  const isItem = (child: SurveyedElement | Text): child is SurveyedElement =>
    !isTextChild(child) && child.element.localName === "li" && child.rect.width + child.rect.height > 0;
  const items = boxesIn(list).filter(isItem);
  const { reversed, start = 1 } = element as HTMLOListElement;
  let next = reversed && !element.hasAttribute("start") ? items.length : start;
  for (const item of items) {
    if (item.element.hasAttribute("value")) next = (item.element as HTMLLIElement).value;
    ordinals.set(item, next);
    next += reversed ? -1 : 1;
  }
  return ordinals;
}

/**
 * A block's margin on one side, including the margins of its children that collapse through that side. In the copy
 * they cannot collapse, because the block has a set height and its children may have been left out.
 */
function marginThrough(seen: SurveyedElement, side: "top" | "bottom"): number {
  const style = getComputedStyle(seen.element);
  const own = pixels(style.getPropertyValue(`margin-${side}`));
  const blocks = seen.children.filter((child) => (isTextChild(child) ? hasWords(child) : child.rect.height));
  const child = blocks.at(side === "top" ? 0 : -1);
  const collapses = child && !isTextChild(child) && own >= 0 && child.rect[side] === seen.rect[side] && isBlock(style);
  return collapses && isBlock(getComputedStyle(child.element)) ? Math.max(own, marginThrough(child, side)) : own;
}

const isBlock = (style: CSSStyleDeclaration) => ["block", "list-item"].includes(style.display) && !outOfFlow(style);

/** CSS for the margins of a block in a flow. */
export function marginsIn(parent: SurveyedElement, seen: SurveyedElement, style: CSSStyleDeclaration): string {
  if (outOfFlow(style) || style.display.startsWith("inline") || !isBlock(getComputedStyle(parent.element))) return "";
  const margin = (side: "top" | "bottom") =>
    `margin-${side}:${seen.rect[side] === parent.rect[side] ? 0 : marginThrough(seen, side)}px;`;
  return margin("top") + margin("bottom");
}
