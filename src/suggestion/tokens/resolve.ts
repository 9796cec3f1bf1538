import { spelled } from "../colour.ts";
import type { ValueKind } from "./declared.ts";

const VARIABLE = /var\(\s*(--[^\s,()]+)\s*(?:,([^()]*))?\)/g;
/** A colour that is kept as its channels, as in `222 47% 11%`. */
const HSL_CHANNELS = /^[\d.]+(deg)? [\d.]+% [\d.]+%$/;
const NO_COLOUR = /^(inherit|initial|unset|revert|currentcolor)/i;

/** A value with the element's custom properties written out. */
function substituted(value: string, style: CSSStyleDeclaration): string {
  // Tailwind sets an opacity in the very rule that uses it.
  const valueFor = (name: string, fallback = "") =>
    /^--tw-.*opacity$/.test(name) ? "1" : style.getPropertyValue(name) || fallback;
  const once = value.replace(VARIABLE, (_, name, fallback) => valueFor(name, fallback));
  return once === value ? value.trim() : substituted(once, style);
}

/**
 * Gives a function that works out what a value comes to on an element, or nothing if it is of another kind. It tries
 * each value out in `holder`, which the page's own rules must not reach.
 */
export function resolverFor(
  element: Element,
  holder: ParentNode,
): (kind: ValueKind, value: string) => string | undefined {
  const style = getComputedStyle(element);
  const { colorScheme, fontSize } = style;
  return (kind, raw) => {
    const value = substituted(raw, style);
    const probe = document.createElement("i");
    probe.hidden = true;
    Object.assign(probe.style, { colorScheme, fontSize });
    function computed(property: string, given = value) {
      if (!CSS.supports(property, given) || NO_COLOUR.test(given) || given.includes("var(")) return undefined;
      probe.style.setProperty(property, given);
      holder.append(probe);
      const result = getComputedStyle(probe).getPropertyValue(property);
      probe.remove();
      return result;
    }
    if (kind === "colour") {
      const colour = computed("color", HSL_CHANNELS.test(value) ? `hsl(${value})` : value);
      return colour && spelled(colour);
    }
    const number = kind === "weight" || kind === "leading" ? computed("flex-grow") : undefined;
    if (number || kind === "weight") return number && `${Math.round(Number(number) * 1000) / 1000}`;
    const length = computed("width");
    if (!length?.endsWith("px")) return undefined;
    // Tailwind's full radius is infinite.
    return `${Math.min(Math.round(Number.parseFloat(length) * 100) / 100, 9999)}px`;
  };
}
