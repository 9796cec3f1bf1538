import { isPrivate } from "../../../anchor/private.ts";
import type { CopyContent } from "../content.ts";
import { HATCH, type Spot } from "../gaps.ts";
import { spaceOf } from "../geometry.ts";
import { hasWords } from "../layout.ts";
import { escapeXml, SVG_NAMESPACE, tag, XHTML_NAMESPACE } from "../markup.ts";
import { isTextChild, type SurveyedElement } from "../survey.ts";
import { noteVector, type VectorNote } from "../vector.ts";
import type { Copier } from "./copier.ts";
import { type CaptureFiles, isForeign } from "./files.ts";
import type { PageImages } from "./images.ts";
import { scopedSprite } from "./sprites.ts";

const INHERITED = /^(color|fill|stroke|paint|marker|text-anchor|font|letter|visibility)/;
const VALID_XML_NAME = /^[a-z][\w-]*$/i;
/** Event handlers, namespaces and data draw nothing, and the computed style replaces `class` and `style`. */
const DROPPED_ATTRIBUTE = /^(on.*|xml.*|data-.*|class|style)$/i;
const DROPPED_ELEMENT = /^(script|style|animate)/;
const MOVES = ["transform", "translate", "rotate", "scale"];
/** A reference such as `url(#gradient)`. */
const LOCAL_REFERENCE = /url\("?#([^")]+)/g;
/** What the loose text in a `<foreignObject>` takes from it. */
const TEXT_STYLE = /^(color$|font|line-height|letter|text-|white-space|word-|direction)/;

const plainAttributes = ({ attributes }: VectorNote) =>
  Object.fromEntries(
    Object.entries(attributes).filter(([name]) => VALID_XML_NAME.test(name) && !DROPPED_ATTRIBUTE.test(name)),
  );

const asCss = (entries: [string, string][]) => entries.map(([name, value]) => `${name}:${value};`).join("");

/** Inherited paint is kept only where it differs from the parent's, so that a symbol takes its colours from its user. */
function cssOf({ style, attributes }: VectorNote, around: (name: string) => string | undefined): string {
  const isKept = ([name, value]: [string, string]) => {
    if (INHERITED.test(name)) return value !== around(name) && !/currentcolor/i.test(attributes[name] ?? "");
    // Not every browser counts the attribute in the computed style.
    return !MOVES.includes(name) || value !== "none";
  };
  return asCss(Object.entries(style).filter(isKept));
}

/** Writes inline SVG out, with its images, its HTML, and the symbols and gradients that it refers to, wherever they are. */
export function createVectors(copier: Copier, files: CaptureFiles, images: PageImages) {
  const definitions = new Map<Element | string, Promise<string>>();
  const html = new Map<Element, string>();

  /** Copies the HTML in an SVG, and gives the classes that bring the fonts of the SVG's own text. */
  async function prepare(seen: SurveyedElement, svg: SurveyedElement): Promise<string[]> {
    const { element, children, secret, inView } = seen;
    if (secret || !inView) return [];
    const style = getComputedStyle(element);
    if (element.localName === "foreignObject") {
      const { a = 1, b = 0, c = 0, d = 1 } = (element as SVGGraphicsElement).getScreenCTM() ?? {};
      const space = spaceOf(seen, style, new DOMMatrix([a, b, c, d, 0, 0]));
      const { classes = [], inner } = await copier.childContent(seen, style, space, false);
      classes.push(copier.looks.of(seen, style, { only: TEXT_STYLE }));
      html.set(element, tag("div", { xmlns: XHTML_NAMESPACE, class: classes.join(" ") }, inner));
      return [];
    }
    const classes = children.some(hasWords) ? [copier.looks.font(svg, style)] : [];
    for (const child of children) if (!isTextChild(child)) classes.push(...(await prepare(child, svg)));
    return [...new Set(classes)];
  }

  /** A browser takes no sprite sheet from another origin. */
  async function sprite(url: string, scope: string) {
    if (isForeign(url)) return "";
    const file = await (new URL(url).pathname.endsWith(".svg") ? files.fixed(url) : files.cached(url));
    return scopedSprite((await file?.text()) ?? "", scope);
  }

  function define(id: string, user: Element, svg: SurveyedElement) {
    const found = (user.getRootNode() as Document).getElementById?.(id);
    if (!found || definitions.has(found) || found.namespaceURI !== SVG_NAMESPACE || isPrivate(found)) return;
    // It is entered before it is written, in case it refers to itself.
    definitions.set(found, Promise.resolve(""));
    const around = getComputedStyle(found.parentElement ?? found);
    definitions.set(
      found,
      write(noteVector(found, copier.secretText), (name) => around.getPropertyValue(name), svg),
    );
  }

  /** Tells of an element that cannot be drawn. One that is only defined, as in a pattern, has no place of its own. */
  function miss(element: Element, svg: SurveyedElement) {
    const rect = element.getBoundingClientRect();
    const spot: Spot = rect.width && !element.closest("defs,pattern,symbol,mask") ? { element, rect } : svg;
    copier.missing("img", spot);
  }

  async function write(note: VectorNote, around: (name: string) => string | undefined, svg: SurveyedElement) {
    const { element } = note;
    const name = element.localName;
    if (DROPPED_ELEMENT.test(name)) return "";
    const attributes = plainAttributes(note);
    attributes.style = cssOf(note, around);
    for (const [, used = ""] of Object.values(attributes).join().matchAll(LOCAL_REFERENCE)) define(used, element, svg);
    const { href = "" } = attributes;
    const hatch = (box: object) =>
      tag(
        "foreignObject",
        { ...attributes, ...box },
        tag("div", { xmlns: XHTML_NAMESPACE, style: `height:100%;${HATCH}` }),
      );

    if (name === "image" && href && !href.startsWith("data:")) {
      const src = await images.named(element, href).catch(() => undefined);
      if (src) return tag(name, { ...attributes, href: src });
      miss(element, svg);
      return hatch({});
    }
    const [file, id] = name === "use" || href.startsWith("#") ? href.split("#") : [];
    if (id) attributes.href = `#${id}`;
    const url = file && URL.canParse(file, element.baseURI) && new URL(file, element.baseURI).href;
    // A page with a `<base>` names its own symbols by its whole address.
    if (url && !element.ownerDocument.URL.startsWith(url)) {
      if (!definitions.has(url)) definitions.set(url, sprite(url, `sprite${definitions.size}`));
      const { x, y, width, height } = (element as SVGUseElement).getBBox();
      if (width && !(await definitions.get(url))) {
        miss(element, svg);
        return hatch({ x, y, width, height });
      }
    } else if (id) define(id, element, svg);
    return tag(name, attributes, html.get(element) ?? (await inside(note, svg)));
  }

  async function inside({ children, style }: VectorNote, svg: SurveyedElement): Promise<string> {
    const written = children.map((child) =>
      typeof child === "string" ? escapeXml(child) : write(child, (name) => style[name], svg),
    );
    return (await Promise.all(written)).join("");
  }

  return {
    async content(svg: SurveyedElement, note: VectorNote): Promise<CopyContent> {
      const classes = await prepare(svg, svg);
      const css = asCss(Object.entries(note.style).filter(([name]) => INHERITED.test(name)));
      const attributes = { ...plainAttributes(note), xmlns: SVG_NAMESPACE };
      return { name: "svg", attributes, classes, css, inner: await inside(note, svg) };
    },

    async definitions(): Promise<string> {
      let written = "";
      // One definition may add another.
      for (const definition of definitions.values()) written += await definition;
      return tag("defs", {}, written);
    },
  };
}
