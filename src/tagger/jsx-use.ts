import type { JSXElement } from "oxc-parser";
import { USES_GLOBAL } from "../review/use.ts";
import type { Insertion } from "./marks.ts";

/** Whose JSX a file holds. `compiled` is Solid's or Qwik's, which is no value that could be passed through a call. */
export type JsxDialect = "react" | "vue" | "compiled";

export const RECORDER = "__mapleUse";

/**
 * Goes at the end of a module, from where it is hoisted, so that it needs no import and moves no line or directive.
 * React hands an element's props on to its fiber as they are, so they can be the key, and no component sees a thing.
 */
export const RECORDER_CODE = `
function ${RECORDER}(element, use) {
  if (element && element.props) (globalThis.${USES_GLOBAL} || (globalThis.${USES_GLOBAL} = new WeakMap())).set(element.props, use);
  return element;
}
`;

const DIALECT_OF_PACKAGE: [RegExp, JsxDialect][] = [
  [/^(react|react-dom|preact|next)(\/|$)/, "react"],
  [/^(vue|nuxt)(\/|$)/, "vue"],
  [/^(solid-js|@builder\.io\/qwik|@qwik\.dev\/core)(\/|$)/, "compiled"],
];

/** The dialect that these packages speak, if any does. */
export function dialectAmong(packages: string[]): JsxDialect | undefined {
  return DIALECT_OF_PACKAGE.find(([pattern]) => packages.some((name) => pattern.test(name)))?.[1];
}

/** Passes a React element through the recorder. Among other JSX, a call needs braces. */
export function recordInCall({ start, end }: JSXElement, inJsx: boolean) {
  return (use: string): Insertion[] => [
    // The space is for `return<Page />`.
    { at: start, text: `${inJsx ? "{" : " "}${RECORDER}(`, half: "before" },
    { at: end, text: `, ${use})${inJsx ? "}" : ""}`, half: "after" },
  ];
}

/** Vue keeps `ref_key` on the vnode and gives it to no component. A call would change when a slot is rendered. */
export function recordInVnode(at: number) {
  return (use: string): Insertion[] => [{ at, text: ` ref_key={${use}}` }];
}
