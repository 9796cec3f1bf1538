import { pixels } from "./geometry.ts";
import { isText, type Seen } from "./survey.ts";

export const outOfFlow = ({ position }: CSSStyleDeclaration) => /absolute|fixed/.test(position);

export const hasWords = (node: Seen | Text) => isText(node) && /[^ \t\r\n]/.test(node.data);

/** The styles of an element's `::before` and `::after`, where it has them. */
export function pseudosOf(element: Element): [string, CSSStyleDeclaration][] {
  return ["::before", "::after"]
    .map((pseudo): [string, CSSStyleDeclaration] => [pseudo, getComputedStyle(element, pseudo)])
    .filter(([, { content, display }]) => !/^(none|normal|)$/.test(content) && display !== "none");
}

/** The children that have boxes, with those of `display: contents` in their parent's place. */
export function boxesIn({ children }: Seen): (Seen | Text)[] {
  return children.flatMap((child) => {
    if (isText(child) || child.rect.width || child.rect.height) return child;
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
  { element }: Seen,
  style: CSSStyleDeclaration,
  children: (Seen | Text)[],
  pseudos: [string, CSSStyleDeclaration][],
): boolean {
  const clearsFloats = ({ content, height }: CSSStyleDeclaration) => /^" ?"$/.test(content) && height === "0px";
  return (
    /^(button|fieldset)$/.test(element.localName) ||
    (style.display === "list-item" && style.listStyleType !== "none") ||
    pseudos.some(([, pseudo]) => !outOfFlow(pseudo) && !(clearsFloats(pseudo) && !/flex|grid/.test(style.display))) ||
    children.some((child) => {
      if (isText(child)) return hasWords(child);
      if (!child.inView) return false;
      const inner = getComputedStyle(child.element);
      const wrapsText = inner.float !== "none" && /^(img|figure|aside|table)$/.test(child.element.localName);
      return wrapsText || (/^(inline|contents|ruby)$/.test(inner.display) && !isAtomic(child.element));
    })
  );
}

export const isAtomic = ({ localName }: Element) =>
  /^(img|svg|canvas|video|iframe|embed|object|audio)$/.test(localName);

/** An item's number, which the copy cannot count for itself once the items out of view are gone. */
export function ordinalOf(item: HTMLLIElement): number {
  const list = item.parentElement as HTMLOListElement | null;
  if (item.value || list?.localName !== "ol") return item.value;
  const before = [...list.children].indexOf(item);
  return list.reversed ? list.childElementCount - before : list.start + before;
}

/**
 * A block's margin on one side, with those that its children hand out through that side. A box of a set height hands
 * none out, and nor does one whose children were left out, so the copy has to be told.
 */
function marginThrough(seen: Seen, side: "top" | "bottom"): number {
  const style = getComputedStyle(seen.element);
  const own = pixels(style.getPropertyValue(`margin-${side}`));
  const blocks = seen.children.filter((child) => (isText(child) ? hasWords(child) : child.rect.height));
  const child = blocks.at(side === "top" ? 0 : -1);
  const handsOut = child && !isText(child) && own >= 0 && child.rect[side] === seen.rect[side] && isBlock(style);
  return handsOut && isBlock(getComputedStyle(child.element)) ? Math.max(own, marginThrough(child, side)) : own;
}

const isBlock = (style: CSSStyleDeclaration) => /^(block|list-item)$/.test(style.display) && !outOfFlow(style);

/** CSS for the margins of a block in a flow. */
export function marginsIn(parent: Seen, seen: Seen, style: CSSStyleDeclaration): string {
  if (outOfFlow(style) || style.display.startsWith("inline") || !isBlock(getComputedStyle(parent.element))) return "";
  const margin = (side: "top" | "bottom") =>
    `margin-${side}:${seen.rect[side] === parent.rect[side] ? 0 : marginThrough(seen, side)}px;`;
  return margin("top") + margin("bottom");
}
