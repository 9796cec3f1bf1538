import { childrenOf, isText, parentOf } from "../../anchor/tree.ts";
import { chainOf } from "../../anchor/uses/chain.ts";

/** Something that a reviewer can see and point at: a text, a picture or a control. */
export interface PagePart {
  /** The same for parts that repeat, such as the cells of a column. */
  kind: string;
  /** The nearest tag in the project's source that led to it. */
  nearest: { source: string; isOwn: boolean; isComponent: boolean } | undefined;
  /** Whether it lies in a layer that is fixed above the page, as a cookie banner does. */
  floats: boolean;
}

/** More would not change the share, and each costs a walk to the root. */
const MAX_PARTS = 5_000;
/** A reviewer points at these as a whole. */
const WHOLE = "img,svg,canvas,video,audio,input,select,textarea,progress,meter";
/** What dev servers draw on the page. */
export const DEV_TOOLS = [
  "astro-dev-toolbar",
  "nextjs-portal",
  "vite-error-overlay",
  "[id^=nuxt-devtools]",
  "#__vue-devtools-container__",
  "#svelte-inspector-host",
  "#webpack-dev-server-client-overlay",
].join();

function isShown(element: Element): boolean {
  // An element with `display: contents` has no box, and its text is drawn in its parent's.
  const parent = getComputedStyle(element).display === "contents" && parentOf(element);
  if (parent) return isShown(parent);
  const { width, height, right, bottom } = element.getBoundingClientRect();
  // Text for screen readers, or for a chart to measure, is kept in a box of one pixel or far off the page.
  const isOnPage = right + scrollX > 0 && bottom + scrollY > 0;
  return width > 1 && height > 1 && isOnPage && element.checkVisibility({ visibilityProperty: true });
}

const hasText = ({ childNodes }: Element) => [...childNodes].some((node) => isText(node) && node.data.trim());

/** The page's visible parts, also those that take scrolling to see, with what a comment on each would lead to. */
export function pageParts(): PagePart[] {
  const parts: PagePart[] = [];
  const kinds = new Map<string, string>();

  function visit(element: Element, kindAround: string, floatsAround: boolean) {
    if (parts.length >= MAX_PARTS || element.matches(DEV_TOOLS)) return;
    const path = `${kindAround} ${element.localName}.${element.classList[0] ?? ""}`;
    const kind = kinds.get(path) ?? `${kinds.size}`;
    kinds.set(path, kind);
    const floats = floatsAround || getComputedStyle(element).position === "fixed";
    const isWhole = element.matches(WHOLE);
    if ((isWhole || hasText(element)) && isShown(element)) {
      const [link] = chainOf(element);
      parts.push({
        kind,
        floats,
        nearest: link && { source: link.source, isOwn: link.isOwn, isComponent: !!link.name },
      });
    }
    if (!isWhole) for (const child of childrenOf(element)) visit(child, kind, floats);
  }

  visit(document.documentElement, "", false);
  return parts;
}
