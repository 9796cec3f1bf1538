import { parentOf } from "./tree.ts";

/** Stands between the selector of a shadow host or frame and the selector inside it. */
export const INTO = " >>> ";

const PLAIN_ID = /^[a-z][\w-]{0,60}$/i;
/** A counter as in "ember412", or the marker of React's `useId`. */
const GENERATED_ID = /\d{3}|_r_/i;

// Ids such as React's ":r1:" and "radix-«r2»" or "ember412" differ from one visit to the next.
export const isStableId = (id: string) => PLAIN_ID.test(id) && !GENERATED_ID.test(id);

const NAMING_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-cy", "name"];
/** A class with a digit or a capital is mostly generated. */
const PLAIN_CLASS = /^[a-z_-]+$/;
const GENERATED_CLASS = /^(css|sc|svelte)-/;
/** These come and go while the page is used. */
const STATE_CLASS = /^is-|^has-|active|open|select|focus|hover|check|current|show|enter/;

const isStableClass = (name: string) =>
  PLAIN_CLASS.test(name) && !GENERATED_CLASS.test(name) && !STATE_CLASS.test(name);

/** Selectors for an element by what a developer wrote on it, best first. */
function marksOf(element: Element): string[] {
  const named = NAMING_ATTRIBUTES.filter((name) => isStableId(element.getAttribute(name) ?? ""));
  // A selector is not scrubbed, and a label may repeat what a private part of the page says.
  const isPlainLabel = /^[\p{L} ]{1,40}$/u.test(element.ariaLabel ?? "");
  if (isPlainLabel && !element.ownerDocument.querySelector("[data-maple-private]")) named.push("aria-label");
  const classes = [...element.classList].slice(0, 2).filter(isStableClass);
  return [
    ...named.map((name) => `[${name}="${element.getAttribute(name)}"]`),
    ...classes.map((name) => `.${CSS.escape(name)}`),
  ];
}

/** A selector that matches only this element, from the nearest ancestor that has a unique id, attribute or class. */
export function selectorOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  // This runs at each press, and most marks are common. Finding the first match is far quicker than finding all.
  const isOnly = (selector: string, at: Element) =>
    root.querySelector(selector) === at && root.querySelectorAll(selector).length === 1;
  const steps: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    const id = at.getAttribute("id") ?? "";
    const { localName } = at;
    const tag = CSS.escape(localName);
    const marks = marksOf(at).map((mark) => tag + mark);
    const unique = (isStableId(id) ? [`#${id}`, ...marks] : marks).find((mark) => isOnly(mark, at));
    if (unique) {
      steps.unshift(unique);
      break;
    }
    const alike = [...(at.parentNode?.children ?? [])].filter((sibling) => sibling.localName === localName);
    const amongSiblings = marks.find((mark) => alike.filter((sibling) => sibling.matches(mark)).length === 1);
    steps.unshift(alike.length > 1 ? (amongSiblings ?? `${tag}:nth-of-type(${alike.indexOf(at) + 1})`) : tag);
    if (at.parentNode === root && root.nodeType === root.DOCUMENT_FRAGMENT_NODE) steps.unshift(":host");
    if (localName === "body") break;
  }
  let outermost = element;
  while (outermost.parentElement) outermost = outermost.parentElement;
  const holder = parentOf(outermost);
  return (holder ? selectorOf(holder) + INTO : "") + steps.join(" > ");
}
