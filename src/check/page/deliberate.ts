import { type Drawn, hasTransform, isOutOfFlow, outward } from "./drawn.ts";
import type { Axis } from "./geometry.ts";

const STRIP = /carousel|swiper|slick|slider|marquee|ticker|embla|splide|glide|odometer|scroll/i;
const MORE = /\b(more|expand|show all|view all|full)\b/i;
const POP_UPS = [
  "dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=switch]",
  "[class*=tooltip i], [class*=dropdown-menu], [class*=popover i], [class*=toast i]",
].join();

/** The menu, tip or panel that an element is in, and that is meant to lie over the page. */
export function popUpAround(drawn: Drawn): Drawn | undefined {
  const isUnfolded = (each: Drawn) => isOutOfFlow(each) && each.element.previousElementSibling?.ariaExpanded === "true";
  return [...outward(drawn)].find((each) => each.element.matches(POP_UPS) || isUnfolded(each));
}

/** The elements from `inner` outward, up to but without `outer`. */
export function between(inner: Drawn, outer: Drawn | undefined): Drawn[] {
  const chain = [...outward(inner)];
  return outer ? chain.slice(0, chain.indexOf(outer)) : chain;
}

/** Whether its author has put an element somewhere else than the flow would. */
export function isDisplaced(drawn: Drawn): boolean {
  const { position, top, left, marginTop, marginLeft, marginRight, marginBottom } = drawn.style;
  const isOffset = position === "relative" && [top, left].some((offset) => Math.abs(Number.parseFloat(offset)) > 2);
  // A grid's row has negative margins on both sides, which its columns' padding makes up for.
  const isPulled =
    [marginTop, marginBottom].some((margin) => Number.parseFloat(margin) < -2) ||
    (marginLeft !== marginRight && [marginLeft, marginRight].some((margin) => Number.parseFloat(margin) < -2));
  return isOutOfFlow(drawn) || hasTransform(drawn) || isOffset || isPulled;
}

/** An ellipsis is drawn only for the lines of the very block that asks for it. */
function drawsEllipsis(text: Drawn, clipper: Drawn): boolean {
  const { textOverflow, display } = clipper.style;
  const isInItsLines = between(text, clipper).every(({ style }) => /^(inline|contents)/.test(style.display));
  return textOverflow !== "clip" && !/flex|grid/.test(display) && isInItsLines;
}

function fadesOut({ element, style }: Drawn): boolean {
  const parts = ["::before", "::after"].map((part) => getComputedStyle(element, part));
  const beside = [element.nextElementSibling, element.lastElementChild].flatMap((each) =>
    each ? getComputedStyle(each) : [],
  );
  const isVeil = ({ position, backgroundImage }: CSSStyleDeclaration) =>
    position === "absolute" && backgroundImage.includes("gradient");
  return style.maskImage !== "none" || [...parts, ...beside].some(isVeil);
}

function unfolds({ element, style }: Drawn): boolean {
  const near = [element, element.previousElementSibling, element.nextElementSibling].flatMap((each) =>
    each ? [each, ...each.querySelectorAll("button, a, label")] : [],
  );
  const isToggle = (each: Element) =>
    each.ariaExpanded === "false" || (each.matches("button, a, label") && MORE.test(each.textContent));
  return /height/.test(style.transitionProperty) || near.some(isToggle);
}

/** Whether a script moves the content along, as in a carousel. */
function isInStrip(text: Drawn, clipper: Drawn | undefined): boolean {
  const inside = between(text, clipper);
  const saysSo = ({ element }: Drawn) => {
    // Utilities such as `no-scrollbar` and `scroll-smooth` are no sign of one.
    const names = [...element.classList].filter((name) => !/scrollbar|^scroll-|overflow|overscroll/.test(name));
    return STRIP.test([...names, element.ariaRoleDescription].join(" "));
  };
  const { scrollLeft = 0, scrollTop = 0 } = clipper?.element ?? {};
  return scrollLeft !== 0 || scrollTop !== 0 || inside.some(hasTransform) || [...inside, clipper ?? text].some(saysSo);
}

/** Whether the page means to show only a part of a text. `clipper` is absent where the window cuts it. */
export function isCutOnPurpose(text: Drawn, clipper: Drawn | undefined, axis: Axis): boolean {
  if (isInStrip(text, clipper)) return true;
  if (!clipper) return false;
  if (clipper.style.webkitLineClamp !== "none" || fadesOut(clipper)) return true;
  return axis === "x" ? drawsEllipsis(text, clipper) : unfolds(clipper);
}
