import { holdsSecret } from "../../anchor/private.ts";
import type { Later, StyleFill } from "./later.ts";
import { type CopySheet, FILE_URL, type SheetOptions } from "./sheet.ts";
import type { SurveyedElement } from "./survey.ts";

const IMAGE_PROPERTY = /^(background|(-webkit-)?mask|list-style)-image$|^border-image-source$/;
/** What is copied of a part such as `::marker`, whose box the browser makes. */
const TEXT_LOOK = /^(color$|opacity|font|l(ine-height|etter)|text-(tr|dec|sh)|-webkit-text-fill|float|initial-l)/;
/** A part has a style of its own if it differs from its element in one of these. */
const TELLTALES = ["color", "fontSize", "fontWeight", "fontStyle", "fontFamily", "content"] as const;

/** Turns computed styles into classes of the copy, and sends for the images, fonts and counters that they name. */
export function createLooks(sheet: CopySheet, later: Later) {
  const webFonts = new Map<Document, string[]>();

  /** The class that brings the web fonts of a text, if it has any. */
  function font(seen: SurveyedElement, { fontFamily }: CSSStyleDeclaration): string {
    const page = seen.element.ownerDocument;
    const plain = (family: string) => family.replace(/["']/g, "").toLowerCase();
    const families =
      webFonts.get(page) ?? [...page.fonts].flatMap(({ status, family }) => (status === "loaded" ? plain(family) : []));
    webFonts.set(page, families);
    const used = plain(fontFamily).split(", ");
    if (!seen.inView || !families.some((family) => used.includes(family))) return "";
    return later.style("font", seen, fontFamily, (extras, _, users) => extras.fonts(fontFamily, users));
  }

  /** The classes for an element's style, or with `pseudo`, for that of a pseudo-element. */
  function of(seen: SurveyedElement, style: CSSStyleDeclaration, options: SheetOptions = {}): string {
    const { element, secret, inView } = seen;
    const { pseudo = "" } = options;
    const classes: string[] = [];

    function sendFor(name: string, value: string) {
      if (secret || !inView) return;
      // Without its image, generated content has no size to hatch.
      const hatched = name === "content" ? "" : pseudo;
      const fill: StyleFill = (extras, selector, users) => extras.imageRule(users, selector + pseudo, name, value);
      classes.push(later.style("background", seen, pseudo + name + value, fill, hatched));
    }

    let extra = "";
    if (pseudo) {
      const { content } = style;
      const hasFile = FILE_URL.test(content);
      extra = `content:${hasFile ? '""' : content};`;
      if (holdsSecret(content.replace(/url\(".*?"\)/g, ""))) extra += "opacity:0;color:#0000";
      if (hasFile) sendFor("content", content);
      else if (/counters?\(/.test(content)) {
        const fill: StyleFill = (extras, selector) => extras.counterRule(element, selector, pseudo, content);
        classes.push(later.style("counter", seen, {}, fill, pseudo));
      }
      classes.push(font(seen, style));
    }
    const onFile = (name: string, value: string) => IMAGE_PROPERTY.test(name) && sendFor(name, value);
    return [sheet.classOf(style, { ...options, extra, onFile }), ...classes].join(" ");
  }

  /** The classes for a part of an element's text, if the page has styled it. */
  function ofPart(seen: SurveyedElement, style: CSSStyleDeclaration, pseudo: string): string {
    const own = getComputedStyle(seen.element, pseudo);
    return TELLTALES.some((name) => own[name] !== style[name]) ? of(seen, own, { pseudo, only: TEXT_LOOK }) : "";
  }

  return { of, ofPart, font };
}

export type Looks = ReturnType<typeof createLooks>;
