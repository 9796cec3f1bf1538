import { startsPrivate } from "../../anchor/private.ts";
import type { Assets } from "./assets.ts";
import { escapeXml, tag } from "./markup.ts";

export const SVG = "http://www.w3.org/2000/svg";

const INHERITED =
  "color fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin paint-order text-anchor font-family font-size font-weight visibility".split(
    " ",
  );
const OWN = "display opacity stop-color stop-opacity dominant-baseline transform-origin transform-box rx ry r".split(
  " ",
);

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
      .filter(({ localName }) => /^(?!on|xml|data-|class$|style$)[a-z][\w-]*$/i.test(localName))
      .map(({ localName, value }) => [localName, value]),
  );

/** Copies inline SVG, and gathers the symbols and gradients that it refers to, wherever they are. */
export function createVectors(assets: Assets) {
  const definitions = new Map<Element | string, string | Promise<string>>();

  async function sprite(url: string) {
    const text = (await (await assets.read(url))?.text()) ?? "";
    // Its style sheets would apply to the whole copy.
    return /<svg[\s\S]*<\/svg>/.exec(text)?.[0].replace(/<style[\s\S]*?<\/style>/g, "") ?? "";
  }

  function define(id: string, user: Element) {
    const found = (user.getRootNode() as Document).getElementById?.(id);
    if (!found || definitions.has(found)) return;
    definitions.set(found, "");
    definitions.set(found, copy(found));
  }

  function copy(node: Node): string {
    if (node.nodeType === 3) return escapeXml(node.nodeValue ?? "");
    const element = node as Element;
    if (element.namespaceURI !== SVG || /^(script|style|animate)/.test(element.localName)) return "";
    if (startsPrivate(element)) return "";
    const computed = getComputedStyle(element);
    const own = OWN.map((name) => `${name}:${computed.getPropertyValue(name)};`).join("");
    const moved = computed.transform === "none" ? "" : `transform:${computed.transform}`;
    const attributes = plainAttributes(element);
    attributes.style = paintOf(element, element.parentElement) + own + moved;
    const [file, id] = element.localName === "use" ? (attributes.href?.split("#") ?? []) : [];
    if (id) attributes.href = `#${id}`;
    if (file && URL.canParse(file, element.baseURI)) {
      const { href } = new URL(file, element.baseURI);
      if (!definitions.has(href)) definitions.set(href, sprite(href));
    } else if (id) define(id, element);
    for (const [, used = ""] of Object.values(attributes)
      .join()
      .matchAll(/url\("?#([^")]+)/g))
      define(used, element);
    return tag(element.localName, attributes, inside(element));
  }

  const inside = (element: Element) => [...element.childNodes].map(copy).join("");

  return { inside, definitions: async () => (await Promise.all(definitions.values())).join("") };
}
