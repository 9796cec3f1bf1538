import { describeElement } from "../../anchor/describe.ts";
import { learnSecrets } from "../../anchor/private.ts";
import { describeRegion } from "../../anchor/region.ts";
import { describeRange } from "../../anchor/selection.ts";
import { parentOf, viewportBox } from "../../anchor/tree.ts";
import { withoutSecrets } from "../../capture/secrets.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import { isWholePage } from "../../review/whole-page.ts";

/** What was picked. The whole page has no element, and a region has only its box. */
export interface PickTarget {
  anchor: Anchor;
  element?: Element;
  box?: Box;
}

export function scrubbed(describe: () => Anchor): Anchor {
  learnSecrets();
  return withoutSecrets(describe());
}

export const elementTarget = (element: Element): PickTarget => ({
  anchor: scrubbed(() => describeElement(element)),
  element,
});

export const regionTarget = (box: Box): PickTarget => ({ anchor: scrubbed(() => describeRegion(box, document)), box });

export function rangeTarget(range: Range): PickTarget {
  const around = range.commonAncestorContainer;
  const element = around.nodeType === Node.ELEMENT_NODE ? (around as Element) : (parentOf(around) ?? document.body);
  return { anchor: scrubbed(() => describeRange(range)), element, box: viewportBox(element, range) };
}

/** A few words for what an anchor points at. */
export function nameOf(anchor: Anchor = {}): string {
  if (isWholePage(anchor)) return "Whole page";
  const { place, quote, region, selection } = anchor;
  const component = place?.name ?? (place ?? anchor).component;
  if (region) return component ? `Region in ${component}` : "Region";
  const parts = [];
  if (component && !selection) parts.push(component);
  if (quote) parts.push(`“${quote.exact}”`);
  return parts.join(" · ") || "Element";
}
