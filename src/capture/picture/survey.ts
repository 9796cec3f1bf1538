import { startsPrivate } from "../../anchor/private.ts";
import { isContent, isElement, isText } from "../../anchor/tree.ts";
import { FIELD_TAGS, type FieldNote, noteField } from "./fields.ts";

/** An element as it was at the moment of the capture. */
export interface SurveyedElement {
  element: Element;
  rect: DOMRect;
  secret: boolean;
  /** Whether it, or anything inside it, is in the viewport. */
  inView: boolean;
  children: (SurveyedElement | Text)[];
  /** What a field held, read in the same moment as whether that is a secret. */
  field?: FieldNote;
  /** The page inside a frame of the same origin. */
  frame?: SurveyedPage | undefined;
}

export interface SurveyedPage {
  root: SurveyedElement;
  /** Dialogs and popovers, which are drawn over everything wherever they are in the tree. */
  topLayer: SurveyedElement[];
}

export const isTextChild = (node: SurveyedElement | Text): node is Text => "data" in node;

/** The children as they are drawn: a shadow root's in place of its host's, and what is slotted in place of a slot's. */
function drawnChildren(element: Element): Iterable<Node> {
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  if (slotted?.length) return slotted;
  if (element.localName === "details" && !element.hasAttribute("open")) {
    return element.querySelectorAll(":scope > summary");
  }
  return (element.shadowRoot ?? element).childNodes;
}

/**
 * No script can ask for the order of the top layer. A popover that is open beside a modal dialog was opened after it,
 * and of two dialogs or two popovers, the one with the focus is likely to be on top.
 */
function stackingRank({ element }: SurveyedElement): number {
  const rank = element.matches(":modal") ? 0 : 2;
  return element.matches(":focus-within") ? rank + 1 : rank;
}

/**
 * Measures a whole page without a pause, so that it cannot scroll or change halfway. It reads no styles, which is the
 * slow part and is needed only for what turns out to be in view.
 */
export function survey(page: Document, secretPage = false): SurveyedPage {
  const { innerWidth, innerHeight } = page.defaultView ?? window;
  const topLayer: SurveyedElement[] = [];

  const range = page.createRange();
  const shows = ({ left, top, right, bottom, width, height }: DOMRect) =>
    width + height > 0 && right >= 0 && bottom >= 0 && left <= innerWidth && top <= innerHeight;

  function visit(element: Element, inSecret: boolean): SurveyedElement {
    const rect = element.getBoundingClientRect();

    const secret = inSecret || startsPrivate(element);
    const inView = shows(rect);
    const seen: SurveyedElement = { element, rect, secret, inView, children: [] };
    if (inView && FIELD_TAGS.includes(element.localName)) seen.field = noteField(element);
    const inner = inView ? (element as HTMLIFrameElement).contentDocument : null;
    if (inner?.documentElement) seen.frame = survey(inner, secret);
    if (element.localName === "svg" && !inView) return seen;
    for (const node of drawnChildren(element)) {
      if (isText(node)) {
        seen.children.push(node);
        // A slot has no box, so only its text can tell whether it is in view.
        if (!rect.width && !seen.inView) {
          range.selectNodeContents(node);
          seen.inView = shows(range.getBoundingClientRect());
        }
      }
      if (!isElement(node) || !isContent(node)) continue;
      const at = topLayer.length;
      const child = visit(node, secret);
      if (child.inView && child.element.matches(":modal,:popover-open")) topLayer.splice(at, 0, child);
      else {
        seen.children.push(child);
        seen.inView ||= child.inView;
      }
    }
    return seen;
  }

  const root = visit(page.documentElement, secretPage);
  return { root, topLayer: topLayer.sort((a, b) => stackingRank(a) - stackingRank(b)) };
}
