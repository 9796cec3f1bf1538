import type { Anchor } from "../review/anchor.ts";
import { select } from "./selector.ts";
import { visibleText } from "./text.ts";

export const DOUBTFUL_BELOW = 0.8;

export interface Located {
  element: Element;
  confidence: number;
}

export function locateAnchor(anchor: Anchor, document: Document): Located | null {
  const [element] = anchor.selector ? select(anchor.selector, document) : [];
  return element ? { element, confidence: visibleText(element) === (anchor.quote?.exact ?? "") ? 1 : 0.6 } : null;
}
