import { isFirefox } from "../engine.ts";
import { standInFor } from "./stand-ins.ts";

/** A control loses its native look once it is given one of these, even with the value that it has by default. */
const LOOK = /^background-(color|image)$|^border-(top|right|bottom|left)-(\w+|(left|right)-radius)$/;
/** These keep theirs regardless. */
const ALWAYS_NATIVE = "[type=checkbox i],[type=radio i]";

const lookOf = (style: CSSStyleDeclaration) =>
  [...style].flatMap((name) => (LOOK.test(name) ? style.getPropertyValue(name) : [])).join();

/** The usual looks differ by browser, system and colour scheme, so only a control that nobody has styled can tell them. */
const usualLooks = new Map<string, string>();

function usualLookOf(element: Element, { color, colorScheme }: CSSStyleDeclaration): string {
  const plain = document.createElement(element.localName);
  for (const name of ["type", "size", "multiple"]) {
    if (element.hasAttribute(name)) plain.setAttribute(name, element.getAttribute(name) ?? "");
  }
  plain.toggleAttribute("disabled", element.matches(":disabled"));
  Object.assign(plain.style, { color, colorScheme });
  if (!usualLooks.has(plain.outerHTML)) {
    const host = document.createElement("div");
    host.style.display = "none";
    host.attachShadow({ mode: "closed" }).append(plain);
    document.documentElement.append(host);
    usualLooks.set(plain.outerHTML, lookOf(getComputedStyle(plain)));
    host.remove();
  }
  return usualLooks.get(plain.outerHTML) ?? "";
}

/** Firefox draws no native look inside an image. It would leave out a checkbox altogether. */
const drawsNativeLook = () => !isFirefox();

/** CSS that gives the copy at `selector` the native look of a control, if the control has it. */
export function nativeLookOf(
  element: Element,
  selector: string,
  state: Pick<HTMLInputElement, "checked" | "value">,
  partRules: string,
): string {
  const style = getComputedStyle(element);
  if (style.appearance === "none" || !style.display) return "";
  const isUnstyled = element.matches(ALWAYS_NATIVE) || lookOf(style) === usualLookOf(element, style);
  if (!drawsNativeLook()) return standInFor(element, selector, { ...state, isUnstyled, partRules });
  return isUnstyled ? `${selector}{background:revert;border:revert;border-radius:revert}` : "";
}
