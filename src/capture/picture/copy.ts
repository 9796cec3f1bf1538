import { holdsSecret } from "../../anchor/private.ts";
import type { PageAssets } from "./assets.ts";
import { pageBackground, schemeOf } from "./canvas.ts";
import { type CopyParent, corrections, pinned, scrolledContent, scrolls } from "./element.ts";
import { FIELD_TAGS, hasNativeLook, placeholderRule, stateOf } from "./fields.ts";
import { fontsOf } from "./fonts.ts";
import { type BoxSpace, PLACES_CHILDREN, spaceOf, transformOf, viewportSpace } from "./geometry.ts";
import { boxesIn, hasWords, isAtomic, needsFlow, outOfFlow, pseudosOf } from "./layout.ts";
import { escapeXml, tag, type XmlAttributes } from "./markup.ts";
import { pixelsOf } from "./media.ts";
import { secretTextIn } from "./secret-text.ts";
import { createSheet } from "./sheet.ts";
import { isTextChild, type SurveyedElement, type SurveyedPage } from "./survey.ts";
import { createVectors, paintOf, plainAttributes, SVG_NAMESPACE } from "./vector.ts";

/** Elements that draw or lay out in a way that no style says. All others become a `div`. */
const KEPT = ["button", "fieldset", "legend", "br", "wbr"];
const KEPT_IN_FLOW = ["td", "th", "col", "colgroup"];
const MEDIA_TAGS = ["img", "canvas", "video"];
/** The values of `display` with which a box is not affected by the text and floats around it. */
const SELF_CONTAINED = ["flex", "grid", "table", "flow-root"];
const BLANKED = "background:#9a9a9a;";
const UNREADABLE = "background:repeating-linear-gradient(45deg,#8883 0 8px,#8881 8px 16px);";

/** What an element becomes, apart from its box. */
interface Content {
  name?: string | undefined;
  attributes?: XmlAttributes;
  classes?: string[];
  css?: string;
  inner?: string;
}

const blanked = (words: string) => tag("span", { style: BLANKED }, tag("span", { style: "opacity:0" }, words));

function copyText(text: Text, secret: boolean, masked?: string): string {
  if (secret && hasWords(text)) return blanked(escapeXml(text.data));
  if (!masked) return escapeXml(text.data);
  const pieces = masked.replace(/(\0+)|[^\0]+/g, (piece, hidden, at) => {
    const words = escapeXml(text.data.slice(at, at + piece.length));
    return hidden ? blanked(words) : words;
  });
  // In a flex or grid container, each piece would otherwise be an item of its own.
  return tag("span", {}, pieces);
}

/** The viewport as one SVG that stands alone. `pause` is awaited at every element. */
export async function copyViewport(top: SurveyedPage, assets: PageAssets, pause: () => unknown): Promise<string> {
  const sheet = createSheet();
  const secretText = secretTextIn(top);
  const vectors = createVectors(assets, secretText);
  const fonts: Promise<string>[] = [];

  async function atomicContent({ element, rect, secret, inView, frame }: SurveyedElement): Promise<Content> {
    const name = element.localName;
    if (secret || !inView) return { css: BLANKED };
    if (frame) return { inner: await copyPage(frame) };
    if (name === "svg") {
      const attributes = { ...plainAttributes(element), xmlns: SVG_NAMESPACE };
      return { name, attributes, css: paintOf(element), inner: vectors.inside(element) };
    }
    if (FIELD_TAGS.includes(name))
      return { name, ...stateOf(element), classes: [sheet.rule(placeholderRule(element))] };
    const src = MEDIA_TAGS.includes(name) && pixelsOf(element, rect);
    return src ? { name: "img", attributes: { src } } : { css: UNREADABLE };
  }

  async function childContent(seen: SurveyedElement, style: CSSStyleDeclaration, space: BoxSpace, mayPlace: boolean) {
    const { matrix } = space;
    const children = boxesIn(seen);
    const pseudos = seen.secret ? [] : pseudosOf(seen.element);
    const classes = pseudos.map(({ pseudo, style: own }) =>
      sheet.classOf(own, { pseudo, extra: `content:${own.content};${holdsSecret(own.content) ? "opacity:0" : ""}` }),
    );
    const inline = style.display.startsWith("inline") ? "inline-" : "";
    let inner = "";
    if (mayPlace && !needsFlow(seen, style, children, pseudos)) {
      for (const child of children)
        if (!isTextChild(child) && child.inView) inner += await copy(child, { space, matrix });
      return { classes, inner, css: `${PLACES_CHILDREN}display:${inline}grid;` };
    }
    const last = children.findLastIndex((child) => !isTextChild(child) && child.inView);
    for (const [at, child] of children.entries()) {
      inner += isTextChild(child)
        ? copyText(child, seen.secret, secretText.get(child))
        : await copy(child, { parent: seen, matrix });
      // Nothing this far down can move what is in view.
      if (at > last && !isTextChild(child) && child.rect.top > 2 * innerHeight) break;
    }
    const scrolled = scrolledContent(seen.element, style);
    if (!scrolled) return { classes, inner };
    return { classes, inner: tag("div", { style: scrolled }, inner), css: `display:${inline}block;` };
  }

  async function copy(seen: SurveyedElement, around: CopyParent): Promise<string> {
    await pause();
    const { element } = seen;
    const { localName } = element;
    const style = getComputedStyle(element);
    const { display } = style;
    // `display` is empty if the element has been removed since it was measured.
    if (!display || display === "none") return "";
    const atomic = isAtomic(element) || FIELD_TAGS.includes(localName);
    const boxless = !atomic && (display === "inline" || display === "contents" || display.startsWith("ruby"));
    const transform = boxless ? new DOMMatrix() : transformOf(style);
    const space = spaceOf(seen, style, around.matrix.multiply(transform));
    // An element that is scaled to nothing has a matrix with no inverse.
    if (Number.isNaN(space.matrix.inverse().a)) return "";

    // A box in a flow shares its baseline with its neighbours and wraps around their floats, so its content must flow too.
    const standsApart = Boolean(around.space) || outOfFlow(style) || scrolls(style) || SELF_CONTAINED.includes(display);
    let content: Content = {};
    if (atomic) content = await atomicContent(seen);
    else if (seen.inView || boxless || display.startsWith("inline")) {
      content = await childContent(seen, style, space, standsApart && !boxless);
    }
    const kept = KEPT.includes(localName) || (!around.space && KEPT_IN_FLOW.includes(localName));
    const { name = kept ? localName : "div", attributes, classes = [], css = "", inner } = content;
    const native = name !== "div" && hasNativeLook(element, style);
    const styles = [
      boxless ? "" : pinned(seen, style, space, transform, around),
      corrections(seen, style),
      atomic && display === "inline" ? "display:inline-block;" : "",
      name === "div" ? "" : schemeOf(element),
    ];
    const spans = { colspan: element.getAttribute("colspan"), rowspan: element.getAttribute("rowspan") };
    classes.push(sheet.classOf(style, { native }));
    return tag(name, { ...spans, ...attributes, class: classes.join(" "), style: styles.join("") + css }, inner);
  }

  async function copyPage({ root, topLayer }: SurveyedPage): Promise<string> {
    const page = root.element.ownerDocument;
    const { innerWidth: width, innerHeight: height } = page.defaultView ?? window;
    const space = viewportSpace(width, height);
    const around = { space, matrix: space.matrix };
    const layer = (inner: string) =>
      tag("div", { style: `position:absolute;inset:0;contain:strict;${PLACES_CHILDREN}` }, inner);
    fonts.push(fontsOf(page, assets));
    let copied = layer(pageBackground(page, sheet)) + layer(await copy(root, around));
    for (const seen of topLayer) {
      const backdrop = sheet.classOf(getComputedStyle(seen.element, "::backdrop"));
      copied += tag("div", { class: backdrop, style: "position:absolute;inset:0;width:auto;height:auto" });
      copied += layer(await copy(seen, around));
    }
    return tag("div", { style: `position:relative;width:${width}px;height:${height}px` }, copied);
  }

  const content = await copyPage(top);
  const [css, definitions, ...faces] = await Promise.all([sheet.text(assets), vectors.definitions(), ...fonts]);
  const size = { width: innerWidth, height: innerHeight };
  return tag(
    "svg",
    { xmlns: SVG_NAMESPACE, ...size },
    tag("style", {}, escapeXml(faces.join("") + css)) +
      tag("foreignObject", size, tag("div", { xmlns: "http://www.w3.org/1999/xhtml" }, content)) +
      tag("defs", {}, definitions),
  );
}
