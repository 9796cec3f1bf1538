import { isPrivate } from "../anchor/private.ts";
import { isStableId } from "../anchor/selector.ts";
import { head } from "../anchor/text.ts";
import type { Scrub } from "./scrub.ts";

/** What the developer wrote. Values, addresses and other `data-*` attributes can hold a user's data, and are left out. */
const STRUCTURAL = [
  "id",
  "class",
  "name",
  "type",
  "role",
  "for",
  "disabled",
  "data-testid",
  "data-test-id",
  "data-test",
  "data-cy",
  "data-qa",
  "data-slot",
  "data-variant",
  "data-size",
  "data-state",
];
const WORDS = /^(aria-[a-z]+|placeholder|alt|title)$/;
/** These name generated ids, or repeat a field's value. */
const UNHELPFUL = /^aria-(controls|describedby|labelledby|owns|activedescendant|value.*)$/;
/** The Tailwind variants that apply a class in another state or to another element. */
const VARIANT_PREFIXES = ["focus", "disabled", "aria-", "data-", "group-", "peer-", "has-", "file", "selection", "["];
const MAX_CLASS_CHARS = 320;
const MAX_VALUE_CHARS = 80;
const MAX_TAG_CHARS = 700;

function isForOtherState(className: string): boolean {
  const variants = className.split(":").slice(0, -1);
  return variants.some((variant) => VARIANT_PREFIXES.some((prefix) => variant.startsWith(prefix)));
}

/**
 * A long list first loses the classes for other states, such as `focus-visible:ring-2`. Then it is cut from the front,
 * because the classes that were passed to a component come after its own.
 */
function classesOf(element: Element): string {
  const all = [...element.classList];
  if (all.join(" ").length <= MAX_CLASS_CHARS) return all.join(" ");
  const kept = all.filter((name) => !isForOtherState(name));
  while (kept.join(" ").length > MAX_CLASS_CHARS) kept.shift();
  return `… ${kept.join(" ")}`;
}

function tagOf(element: Element, scrub: Scrub): string {
  const showsWords = !isPrivate(element);
  let tag = `<${element.localName}`;
  for (const { name, value } of element.attributes) {
    const isHelpfulText = showsWords && WORDS.test(name) && !UNHELPFUL.test(name);
    if (!STRUCTURAL.includes(name) && !isHelpfulText) continue;
    if (name === "id" && !isStableId(value)) continue;
    if (name === "class" && !value) continue;
    const shown = name === "class" ? scrub(classesOf(element)) : head(scrub(value), MAX_VALUE_CHARS);
    const attribute = shown ? ` ${name}="${shown.replaceAll('"', "&quot;")}"` : ` ${name}`;
    if (tag.length + attribute.length < MAX_TAG_CHARS) tag += attribute;
  }
  return `${tag}>`;
}

/** An element's opening tag, with the attributes that help to find it in the source. */
export function openingTag(element: Element, scrub: Scrub): string {
  const own = tagOf(element, scrub);
  // An icon's path and a button's label have no telling attributes, so the tag around them is given too.
  const isBare = own === `<${element.localName}>`;
  const around = isBare && element.parentElement?.closest("svg, button, a, li, label");
  return (around ? tagOf(around, scrub) : "") + own;
}
