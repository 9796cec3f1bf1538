import type { JSXElement } from "oxc-parser";
import { USES_GLOBAL } from "../review/use.ts";
import type { Insertion } from "./insert.ts";

/** Which framework a file's JSX is for. Solid's and Qwik's is `compiled`: it is not a value, so no call can wrap it. */
export type JsxDialect = "react" | "vue" | "compiled";

export const RECORDER = "__mapleUse";

/**
 * Goes at the end of a module, from where it is hoisted, so that it needs no import and moves no line or directive.
 * React hands an element's props on to its fiber as they are, so they can be the key, and no component gets a new prop.
 */
export const RECORDER_CODE = `
function ${RECORDER}(element, use) {
  if (element && element.props) {
    if (!globalThis.${USES_GLOBAL}) globalThis.${USES_GLOBAL} = new WeakMap();
    globalThis.${USES_GLOBAL}.set(element.props, use);
  }
  return element;
}
`;

const DIALECTS: { dialect: JsxDialect; modules: RegExp }[] = [
  { dialect: "react", modules: /^(react|react-dom|preact|next)(\/|$)/ },
  { dialect: "vue", modules: /^(vue|nuxt)(\/|$)/ },
  { dialect: "compiled", modules: /^(solid-js|@builder\.io\/qwik|@qwik\.dev\/core)(\/|$)/ },
];

/** The dialect of the first framework that is among these packages, if any is. */
export function dialectAmong(packages: string[]): JsxDialect | undefined {
  return DIALECTS.find(({ modules }) => packages.some((name) => modules.test(name)))?.dialect;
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
