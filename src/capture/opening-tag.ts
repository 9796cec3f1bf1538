import { isPrivate } from "../anchor/private.ts";
import { isStableId } from "../anchor/selector.ts";
import { head } from "../anchor/text.ts";

/** What the developer wrote. Values, addresses and other `data-*` attributes can hold a user's data, and are left out. */
const STRUCTURAL = /^(id|class|name|type|role|for|disabled|data-(test-?id|test|cy|qa|slot|variant|size|state))$/;
const WORDS = /^(aria-[a-z]+|placeholder|alt|title)$/;
/** These name generated ids, or repeat a field's value. */
const UNHELPFUL = /^aria-(controls|describedby|labelledby|owns|activedescendant|value.*)$/;
const MAX_CLASS_CHARS = 320;
const MAX_VALUE_CHARS = 80;
const MAX_TAG_CHARS = 700;

/** A long list loses the classes for other states first, such as `focus-visible:ring-2`. The caller's own come last. */
function classesOf(element: Element): string {
  const all = [...element.classList];
  if (all.join(" ").length <= MAX_CLASS_CHARS) return all.join(" ");
  const kept = all.filter(
    (name) => !/(^|:)(focus|disabled|aria-|data-|group-|peer-|has-|file|selection|\[).*:/.test(name),
  );
  while (kept.join(" ").length > MAX_CLASS_CHARS) kept.shift();
  return `… ${kept.join(" ")}`;
}

function tagOf(element: Element, scrub: (text: string) => string): string {
  const showsWords = !isPrivate(element);
  let tag = `<${element.localName}`;
  for (const { name, value } of element.attributes) {
    if (!STRUCTURAL.test(name) && !(showsWords && WORDS.test(name) && !UNHELPFUL.test(name))) continue;
    if (name === "id" ? !isStableId(value) : name === "class" && !value) continue;
    const shown = name === "class" ? scrub(classesOf(element)) : head(scrub(value), MAX_VALUE_CHARS);
    const attribute = shown ? ` ${name}="${shown.replaceAll('"', "&quot;")}"` : ` ${name}`;
    if (tag.length + attribute.length < MAX_TAG_CHARS) tag += attribute;
  }
  return `${tag}>`;
}

/** An element's opening tag, with the attributes that help to find it in the source. */
export function openingTag(element: Element, scrub: (text: string) => string): string {
  const own = tagOf(element, scrub);
  // An icon's path and a button's label say nothing themselves.
  const isBare = own === `<${element.localName}>`;
  const around = isBare && element.parentElement?.closest("svg, button, a, li, label");
  return (around ? tagOf(around, scrub) : "") + own;
}
