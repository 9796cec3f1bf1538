import { isPrivate } from "../../anchor/private.ts";
import { isText } from "../../anchor/tree.ts";
import type { PageAssets } from "./assets.ts";
import { escapeXml, tag } from "./markup.ts";

export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

const INHERITED = [
  "color",
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-dashoffset",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "text-anchor",
  "font-family",
  "font-size",
  "font-weight",
  "visibility",
];
const OWN = [
  "display",
  "opacity",
  "stop-color",
  "stop-opacity",
  "dominant-baseline",
  "transform-origin",
  "transform-box",
  "rx",
  "ry",
  "r",
];
const VALID_XML_NAME = /^[a-z][\w-]*$/i;
/** Event handlers, namespaces and data draw nothing, and the computed style replaces `class` and `style`. */
const DROPPED_ATTRIBUTE = /^(on.*|xml.*|data-.*|class|style)$/i;
/** A reference such as `url(#gradient)`. */
const LOCAL_REFERENCE = /url\("?#([^")]+)/g;

/** The inherited paint that differs from the parent's, so that a symbol still takes its colours from where it is used. */
export function paintOf(element: Element, parent?: Element | null): string {
  const style = getComputedStyle(element);
  const around = parent && getComputedStyle(parent);
  return INHERITED.filter((name) => style.getPropertyValue(name) !== around?.getPropertyValue(name))
    .filter((name) => !parent || !/currentcolor/i.test(element.getAttribute(name) ?? ""))
    .map((name) => `${name}:${style.getPropertyValue(name)};`)
    .join("");
}

export const plainAttributes = ({ attributes }: Element) =>
  Object.fromEntries(
    [...attributes]
      .filter(({ localName }) => VALID_XML_NAME.test(localName) && !DROPPED_ATTRIBUTE.test(localName))
      .map(({ localName, value }) => [localName, value]),
  );

/** Copies inline SVG, and gathers the symbols and gradients that it refers to, wherever they are. */
export function createVectors(assets: PageAssets, secretText: Map<Text, string>) {
  const definitions = new Map<Element | string, string | Promise<string>>();

  async function sprite(url: string) {
    const text = (await (await assets.read(url))?.text()) ?? "";
    // Its style sheets would apply to the whole copy.
    return /<svg[\s\S]*<\/svg>/.exec(text)?.[0].replace(/<style[\s\S]*?<\/style>/g, "") ?? "";
  }

  function define(id: string, user: Element) {
    const found = (user.getRootNode() as Document).getElementById?.(id);
    if (!found || definitions.has(found)) return;
    // It is entered before it is copied, in case it refers to itself.
    definitions.set(found, "");
    definitions.set(found, copy(found));
  }

  function copy(node: Node): string {
    if (isText(node)) return secretText.has(node) ? "" : escapeXml(node.data);
    const element = node as Element;
    if (element.namespaceURI !== SVG_NAMESPACE || /^(script|style|animate)/.test(element.localName)) return "";
    if (isPrivate(element)) return "";
    const computed = getComputedStyle(element);
    const own = OWN.map((name) => `${name}:${computed.getPropertyValue(name)};`).join("");
    const moved = computed.transform === "none" ? "" : `transform:${computed.transform}`;
    const attributes = plainAttributes(element);
    attributes.style = paintOf(element, element.parentElement) + own + moved;
    const [file, id] = element.localName === "use" ? (attributes.href?.split("#") ?? []) : [];
    if (id) attributes.href = `#${id}`;
    const href = file && URL.canParse(file, element.baseURI) && new URL(file, element.baseURI).href;
    // A page with a `<base>` names its own symbols by its whole address.
    if (href && !element.ownerDocument.URL.startsWith(href)) {
      if (!definitions.has(href)) definitions.set(href, sprite(href));
    } else if (id) define(id, element);
    const references = Object.values(attributes).join().matchAll(LOCAL_REFERENCE);
    for (const [, used = ""] of references) define(used, element);
    return tag(element.localName, attributes, inside(element));
  }

  const inside = (element: Element) => [...element.childNodes].map(copy).join("");

  return { inside, definitions: async () => (await Promise.all(definitions.values())).join("") };
}
