import { isChartMoving } from "./chart.ts";
import { drawnBox } from "./shown.ts";
import { type Absence, absenceOf, isUnfilled, locateSubject, type Subject } from "./subject.ts";

interface Asked {
  /** Undefined for a comment on the whole page. */
  subject: Subject | undefined;
  scroll: { x: number; y: number } | undefined;
}

interface Glance {
  /** Where to put the pointer, if the element has a place. */
  middle?: { x: number; y: number } | undefined;
  absence?: Absence | undefined;
  /** Set where the element is there, and may be about to look different. */
  unfinished?: "empty" | "moving" | undefined;
}

const MOVE_EVENTS = [
  "pointermove",
  "pointerover",
  "pointerout",
  "pointerenter",
  "pointerleave",
  "mousemove",
  "mouseover",
  "mouseout",
  "mouseenter",
  "mouseleave",
];

const stop = (event: Event) => event.stopImmediatePropagation();

function scrollToElement(element: Element): Glance["middle"] {
  const before = drawnBox(element);
  if (!before.width && !before.height) return undefined;
  const isInView = before.y < innerHeight && before.y + before.height > 0;
  // An element taller than the window shows the part that the reviewer had scrolled to.
  if (before.height < innerHeight || !isInView) {
    // One with `display: contents` cannot be scrolled to.
    const target = element.getClientRects().length ? element : (element.firstElementChild ?? element.parentElement);
    target?.scrollIntoView({ block: isInView ? "nearest" : "center", behavior: "instant" });
  }
  // The page did not hear the pointer move while the reviewer was picking either. So `:hover` applies, but no script
  // opens or closes a tooltip.
  for (const type of MOVE_EVENTS) addEventListener(type, stop, { capture: true });
  const { x, y, width, height } = drawnBox(element);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Looks once for the comment's element, and scrolls to it. The page then hears no pointer movement. */
export async function bringIntoView({ subject, scroll }: Asked): Promise<Glance> {
  // This comes first, since a page may render a part only once it is scrolled to.
  if (scroll) scrollTo({ left: scroll.x, top: scroll.y, behavior: "instant" });
  if (!subject) return {};
  const match = locateSubject(subject);
  const absence = absenceOf(subject, match);
  if (!match) return { absence };
  const { element } = match;
  // A hidden element too, since it may be waiting to be scrolled to or hovered.
  const middle = scrollToElement(element);
  if (absence) return { middle, absence };
  if (isUnfilled(subject, element)) return { middle, unfinished: "empty" };
  return { middle, unfinished: (await isChartMoving(element)) ? "moving" : undefined };
}
