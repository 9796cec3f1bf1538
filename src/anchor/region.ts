import type { Anchor, Box } from "../review/anchor.ts";
import { describeHolder } from "./describe.ts";
import { describeBriefly, withoutBlanks } from "./rungs.ts";
import { childrenOf, viewportBox } from "./tree.ts";
import { describeUses } from "./uses/choose.ts";

const MAX_MEMBERS = 12;
/** What a comment's 7,000 characters for its anchor leave, after the fingerprint and the uses. */
const MAX_MEMBERS_JSON_CHARS = 4_000;
export const MEMBER_QUOTE_CHARS = 80;
/** A drag is never exact, so an element counts as covered once this share of it is inside the region. */
export const MIN_COVERED_SHARE = 0.8;
/** An element holds the region once this share of the region is inside it. */
const MIN_HELD_SHARE = 0.99;

export const area = ({ width, height }: Box) => width * height;

export function overlap(a: Box, b: Box): number {
  const along = (start: "x" | "y", size: "width" | "height") =>
    Math.max(0, Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]));
  return along("x", "width") * along("y", "height");
}

/** The element that held each box when it was described. */
export const regionHolders = new WeakMap<Box, Element>();

/** Describes a dragged box, in viewport pixels, by the smallest element that holds it and the elements that it covers. */
export function describeRegion(box: Box, document: Document): Anchor {
  let holder: Element = document.body;
  let holderArea = Number.POSITIVE_INFINITY;
  const covered: Element[] = [];
  const touched: Element[] = [];
  const visit = (element: Element) => {
    const own = viewportBox(element);
    const shared = overlap(own, box);
    const children = childrenOf(element);
    // Safari has checkVisibility only from 17.4.
    if (shared && element.checkVisibility?.({ visibilityProperty: true }) !== false) {
      if (shared >= area(box) * MIN_HELD_SHARE && area(own) <= holderArea) {
        holder = element;
        holderArea = area(own);
      } else if (shared >= area(own) * MIN_COVERED_SHARE) {
        covered.push(element);
        return;
      } else if (!children.length) {
        touched.push(element);
      }
    }
    // Children can lie outside their parent's box, so a parent that misses the region is entered too.
    children.forEach(visit);
  };
  // A modal dialog hides what is behind it, so a region on the dialog is not about the rest of the page.
  const modal = document.querySelector("dialog:modal");
  const roots = modal && overlap(viewportBox(modal), box) ? [modal] : childrenOf(document.body);
  roots.forEach(visit);
  regionHolders.set(box, holder);

  const elements = (covered.length ? covered : touched).slice(0, MAX_MEMBERS);
  const members = elements.map((element) => ({
    anchor: withoutBlanks({ ...describeBriefly(element, MEMBER_QUOTE_CHARS), place: describeUses(element).place }),
  }));
  while (JSON.stringify(members).length > MAX_MEMBERS_JSON_CHARS) members.pop();
  const { x, y, width, height } = viewportBox(holder);
  const share = (part: number, whole: number) => Math.round((part / (whole || 1)) * 1e5) / 1e5;
  return {
    ...describeHolder(holder, elements.slice(0, members.length)),
    region: {
      x: share(box.x - x, width),
      y: share(box.y - y, height),
      width: share(box.width, width),
      height: share(box.height, height),
    },
    members,
  };
}
