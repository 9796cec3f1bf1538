import { isContent, parentOf } from "../anchor/tree.ts";

/** The attributes in which a trigger names its popup. */
const POPUP_ATTRIBUTES = ["aria-describedby", "aria-controls"];
const TRIGGER = "a,button,[aria-describedby],[aria-controls]";
const MAX_WRAPPER_CHILDREN = 3;

/** The tooltip or menu that an element is in. */
function popupAround(element: Element): Element | undefined {
  for (let at: Element | null = element; at && !at.matches("dialog,[role=dialog]"); at = parentOf(at)) {
    if (at.matches("[role=tooltip],[role=menu]") || /absolute|fixed/.test(getComputedStyle(at).position)) return at;
  }
}

const namedBy = (element: Element) => POPUP_ATTRIBUTES.flatMap((name) => element.getAttribute(name)?.split(" ") ?? []);

/**
 * Which of the elements that the pointer crossed is likely to have revealed `element`. Nearly all hovering changes
 * nothing, so only a popup's trigger counts: an element that names it, or that sits beside it in a small parent.
 */
export function revealer(element: Element, hovered: Element[]): Element | undefined {
  const popup = popupAround(element);
  const triggers = hovered
    .filter((at) => at.isConnected && isContent(at) && at.getRootNode() === (popup ?? at).getRootNode())
    .map((at) => at.closest(TRIGGER) ?? at);
  if (!popup) {
    const showsTooltip = (id: string) => element.ownerDocument.getElementById(id)?.matches("[role=tooltip]");
    return triggers.findLast((at) => at.contains(element) && namedBy(at).some(showsTooltip));
  }
  const parent = popup.parentElement;
  const wrapsOnlyTrigger =
    parent &&
    parent.childElementCount <= MAX_WRAPPER_CHILDREN &&
    (parent.matches("li") || getComputedStyle(parent).position !== "static");
  return triggers.findLast(
    (at) => !popup.contains(at) && (namedBy(at).includes(popup.id) || (wrapsOnlyTrigger && parent.contains(at))),
  );
}
