import { htmlTagNames } from "html-tag-names";
import { mathmlTagNames } from "mathml-tag-names";
import { svgTagNames } from "svg-tag-names";

const CUSTOM_ELEMENT = /^[a-z][^:]*-/;
const DOM = new Set<string>([...htmlTagNames, ...svgTagNames, ...mathmlTagNames]);

// Nobody can point at these, and frameworks match several of them by their attributes.
const UNSEEN = new Set(["html", "head", "base", "link", "meta", "noscript", "script", "style", "template", "title"]);

/** Whether a browser knows the name: HTML, SVG, MathML or a custom element. `<mesh>` is none of them. */
export function isDomElement(name: string): boolean {
  return DOM.has(name) || CUSTOM_ELEMENT.test(name);
}

export function isSeen(name: string): boolean {
  return !UNSEEN.has(name);
}
