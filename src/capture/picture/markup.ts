// The copy is text from the start. Real elements would run custom elements' code, load files and meet the page's policy.

export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
export const XHTML_NAMESPACE = "http://www.w3.org/1999/xhtml";

const FORBIDDEN_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Also drops the characters that XML forbids, any one of which would cost the whole picture. */
export const escapeXml = (text: string) =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(FORBIDDEN_IN_XML, "");

export type XmlAttributes = Record<string, string | number | false | null | undefined>;

export function tag(name: string, attributes: XmlAttributes, inner = ""): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value || value === 0 ? ` ${key}="${escapeXml(String(value))}"` : "",
  );
  return `<${name}${written.join("")}>${inner}</${name}>`;
}

/** Safari would not let a canvas be read back if the SVG on it came from a `blob:` address. */
export const svgAddress = (width: number, height: number, inner: string) =>
  `data:image/svg+xml,${encodeURIComponent(tag("svg", { xmlns: SVG_NAMESPACE, width, height }, inner))}`;
