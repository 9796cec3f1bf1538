import { givenToViewport } from "./canvas.ts";
import { placedIn, type Space, sized } from "./geometry.ts";
import { marginsIn, ordinalOf } from "./layout.ts";
import type { Seen } from "./survey.ts";

/** Where an element is being copied into. */
export interface Around {
  parent?: Seen;
  /** Set if the parent places its children, and not if it lays them out. */
  space?: Space | undefined;
  matrix: DOMMatrix;
}

const CELL_ALIGNMENT: Record<string, string> = { middle: "center", bottom: "end" };

export const scrolls = ({ overflow }: CSSStyleDeclaration) => /auto|scroll/.test(overflow);

/** CSS that holds a box to the size, and where its parent places it, the position that it had. */
export function pinned(seen: Seen, style: CSSStyleDeclaration, space: Space, turn: DOMMatrix, around: Around): string {
  if (!around.space) return `${sized(space)}flex:none;${around.parent ? marginsIn(around.parent, seen, style) : ""}`;
  let css = placedIn(around.space, space);
  if (!turn.isIdentity || style.transform !== "none" || style.translate !== "none") {
    css += `transform:${turn};transform-origin:center;translate:none;rotate:none;scale:none;`;
  }
  if (style.display === "table-cell") css += `align-content:${CELL_ALIGNMENT[style.verticalAlign] ?? "start"};`;
  return css;
}

/** CSS for where the computed style alone would not give the same picture. */
export function corrections({ element, rect, secret }: Seen, style: CSSStyleDeclaration): string {
  const rules = [
    style.position === "sticky" && `position:relative;inset:auto;z-index:${Number(style.zIndex) || 0};`,
    // A cell that sticks leaves its collapsed borders behind.
    style.position === "sticky" &&
      style.borderCollapse === "collapse" &&
      style.display === "table-cell" &&
      rect.y !== element.parentElement?.getBoundingClientRect().y &&
      "border-color:transparent;background-clip:padding-box;",
    // The copy's own scroll bars would take room that the measurements do not allow for.
    scrolls(style) && "overflow:hidden;",
    Number(style.webkitLineClamp) && style.display === "flow-root" && "display:-webkit-box;",
    // The browser draws an inset border of the default colour in grey.
    style.borderStyle === "inset" && style.borderColor === style.color && "border-color:#eee;",
    element.localName === "li" && `counter-set:list-item ${ordinalOf(element as HTMLLIElement)};`,
    secret && "background-image:none;mask:none;",
    givenToViewport(element),
  ];
  return rules.filter(Boolean).join("");
}

/** CSS for a box that stands in for a scrolled element's content, since an image cannot be scrolled. */
export function scrolledContent(element: Element, style: CSSStyleDeclaration): string | undefined {
  const { scrollLeft, scrollTop, ownerDocument } = element;
  if (!(scrollLeft || scrollTop) || element === ownerDocument.scrollingElement) return undefined;
  const carried = "display flex-flow place-content place-items gap grid-template grid-auto-flow"
    .split(" ")
    .map((name) => `${name}:${style.getPropertyValue(name).replace("inline-", "")};`);
  return `${carried.join("")}height:100%;position:relative;left:${-scrollLeft}px;top:${-scrollTop}px`;
}
