import type { Box } from "../review/anchor.ts";

const UNSEEN_TAGS = ["head", "script", "style", "template", "noscript", "link", "meta"];

// `instanceof` would be false for a node in a frame, which has classes of its own.
export const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === node.TEXT_NODE;

/** False for what a reviewer cannot point at, the overlay included. */
export function isContent(element: Element): boolean {
  return !UNSEEN_TAGS.includes(element.localName) && !element.hasAttribute("data-maple-overlay");
}

/** The open shadow root or same-origin document that an element holds. */
export function innerRoot(element: Element): ShadowRoot | Document | null {
  return element.shadowRoot ?? (element.localName === "iframe" ? (element as HTMLIFrameElement).contentDocument : null);
}

// The app may itself be framed, as in Storybook, and what is around it is not ours.
function frameOf({ ownerDocument }: Node): Element | null {
  if (ownerDocument === document) return null;
  return ownerDocument?.defaultView?.frameElement ?? null;
}

/** The parent, through open shadow roots and same-origin frames. */
export function parentOf(node: Node): Element | null {
  const { parentElement, parentNode } = node;
  if (parentElement) return parentElement;
  if (parentNode?.nodeType === node.DOCUMENT_NODE) return frameOf(node);
  return (parentNode as ShadowRoot | null)?.host ?? null;
}

/** The children, those of an open shadow root or same-origin frame first. */
export function childrenOf(element: Element): Element[] {
  return [...(innerRoot(element)?.children ?? []), ...element.children].filter(isContent);
}

/** The box in the top viewport's pixels. A range is measured in the frame of the element given with it. */
export function viewportBox(element: Element, measured: Element | Range = element): Box {
  const { x, y, width, height } = measured.getBoundingClientRect();
  const frame = frameOf(element) as HTMLElement | null;
  if (!frame) return { x, y, width, height };
  const outer = viewportBox(frame);
  const scale = outer.width / frame.offsetWidth || 1;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: outer.x + (frame.clientLeft + Number.parseFloat(paddingLeft) + x) * scale,
    y: outer.y + (frame.clientTop + Number.parseFloat(paddingTop) + y) * scale,
    width: width * scale,
    height: height * scale,
  };
}
