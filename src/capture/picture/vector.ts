import { isPrivate } from "../../anchor/private.ts";
import { isElement, isText } from "../../anchor/tree.ts";
import { SVG_NAMESPACE } from "./markup.ts";

/** An element of an SVG as it was at the capture. A chart may have moved on by the time that it is written out. */
export interface VectorNote {
  element: Element;
  attributes: Record<string, string>;
  style: Record<string, string>;
  children: (VectorNote | string)[];
}

const PAINT =
  /^(color$|fill|stroke|paint|marker|text-anchor|font-(family|size$|weight|style)|letter|visibility|display|opacity|overflow-[xy]|filter|clip-path|stop|dominant|transform|translate|rotate|scale|r[xy]?$)/;

let properties: string[] | undefined;

/** Notes an element and all in it, apart from HTML and what is private. */
export function noteVector(element: Element, secretText: Map<Text, string>): VectorNote {
  const computed = getComputedStyle(element);
  properties ??= [...getComputedStyle(document.documentElement)].filter((name) => PAINT.test(name));
  return {
    element,
    attributes: Object.fromEntries([...element.attributes].map(({ localName, value }) => [localName, value])),
    style: Object.fromEntries(properties.map((name) => [name, computed.getPropertyValue(name)])),
    children: [...element.childNodes].flatMap<VectorNote | string>((node) => {
      if (isText(node)) return secretText.has(node) ? [] : node.data;
      const isDrawn = isElement(node) && node.namespaceURI === SVG_NAMESPACE && !isPrivate(node);
      return isDrawn ? noteVector(node, secretText) : [];
    }),
  };
}
