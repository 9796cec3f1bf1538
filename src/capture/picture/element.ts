import { givenToViewport } from "./canvas.ts";
import { type BoxSpace, placedIn, sized } from "./geometry.ts";
import { marginsIn } from "./layout.ts";
import type { SurveyedElement } from "./survey.ts";

/** Where an element is being copied into. */
export interface CopyParent {
  parent?: SurveyedElement;
  /** Set if the parent places its children, and not if it lays them out. */
  space?: BoxSpace | undefined;
  matrix: DOMMatrix;
  /** The element's number in its list. */
  ordinal?: number | undefined;
}

/** A scrolled element hands these to the box that holds its content. */
const CONTENT_LAYOUT = [
  "display",
  "flex-flow",
  "place-content",
  "place-items",
  "gap",
  "grid-template",
  "grid-auto-flow",
];
const CELL_ALIGNMENT: Record<string, string> = { middle: "center", bottom: "end" };

export const scrolls = ({ overflow }: CSSStyleDeclaration) => /auto|scroll/.test(overflow);

/** CSS that gives a box the size that it had. If its parent places its children, it gets its position too. */
export function pinned(
  seen: SurveyedElement,
  style: CSSStyleDeclaration,
  space: BoxSpace,
  transform: DOMMatrix,
  around: CopyParent,
): string {
  if (!around.space) return `${sized(space)}flex:none;${around.parent ? marginsIn(around.parent, seen, style) : ""}`;
  let css = placedIn(around.space, space) + (space.css ?? "");
  if (!transform.isIdentity || style.transform !== "none" || style.translate !== "none") {
    css += `transform:${transform};transform-origin:center;translate:none;rotate:none;scale:none;`;
  }
  if (style.display === "table-cell") css += `align-content:${CELL_ALIGNMENT[style.verticalAlign] ?? "start"};`;
  return css;
}

/** CSS for where the computed style alone would not give the same picture. */
export function corrections({ element, rect, secret }: SurveyedElement, style: CSSStyleDeclaration): string {
  let css = "";
  if (style.position === "sticky") css += `position:relative;inset:auto;z-index:${Number(style.zIndex) || 0};`;
  // A cell of a collapsed column has no width, and its content is not drawn.
  if (style.display === "table-cell" && !rect.width) css += "opacity:0;";
  // The copy's own scroll bars would take room that the measurements do not allow for.
  if (scrolls(style)) css += "overflow:hidden;";
  if (Number(style.webkitLineClamp) && style.display === "flow-root") css += "display:-webkit-box;";
  // The browser draws an inset border of the default colour in grey.
  if (style.borderStyle === "inset" && style.borderColor === style.color) css += "border-color:#eee;";
  if (secret) css += "background-image:none;mask:none;";
  return css + givenToViewport(element);
}

/** CSS for a box that stands in for a scrolled element's content, since an image cannot be scrolled. */
export function scrolledContent(element: Element, style: CSSStyleDeclaration): string | undefined {
  const { scrollLeft, scrollTop, ownerDocument } = element;
  if (!(scrollLeft || scrollTop) || element === ownerDocument.scrollingElement) return undefined;
  const carried = CONTENT_LAYOUT.map((name) => `${name}:${style.getPropertyValue(name).replace("inline-", "")};`);
  return `${carried.join("")}height:100%;position:relative;left:${-scrollLeft}px;top:${-scrollTop}px`;
}
