import type { Assets } from "./assets.ts";
import { canvasOf, schemeOf } from "./canvas.ts";
import { type Around, corrections, pinned, scrolledContent, scrolls } from "./element.ts";
import { FIELD, hasNativeLook, placeholderRule, stateOf } from "./fields.ts";
import { fontsOf } from "./fonts.ts";
import { PLACES_CHILDREN, type Space, spaceOf, turnOf, viewportSpace } from "./geometry.ts";
import { boxesIn, hasWords, isAtomic, needsFlow, outOfFlow, pseudosOf } from "./layout.ts";
import { type Attributes, escapeXml, tag } from "./markup.ts";
import { pixelsOf } from "./media.ts";
import { createSheet } from "./sheet.ts";
import { isText, type Seen, type SeenPage } from "./survey.ts";
import { createVectors, paintOf, plainAttributes, SVG } from "./vector.ts";

/** Elements that draw or lay out in a way that no style says. All others become a `div`. */
const KEPT = /^(button|fieldset|legend|br|wbr)$/;
const KEPT_IN_FLOW = /^(td|th|col|colgroup)$/;
const BLANKED = "background:#9a9a9a;";
const UNREADABLE = "background:repeating-linear-gradient(45deg,#8883 0 8px,#8881 8px 16px);";

/** What an element becomes, apart from its box. */
interface Content {
  name?: string | undefined;
  attributes?: Attributes;
  classes?: string[];
  css?: string;
  inner?: string;
}

function copyText(text: Text, secret: boolean): string {
  const words = escapeXml(text.data);
  if (!secret || !hasWords(text)) return words;
  return tag("span", { style: BLANKED }, tag("span", { style: "opacity:0" }, words));
}

/** The viewport as one SVG that stands alone. `pause` is awaited at every element. */
export async function copyViewport(top: SeenPage, assets: Assets, pause: () => unknown): Promise<string> {
  const sheet = createSheet();
  const vectors = createVectors(assets);
  const fonts: Promise<string>[] = [];

  async function atomicContent({ element, rect, secret, inView, frame }: Seen): Promise<Content> {
    const name = element.localName;
    if (secret || !inView) return { css: BLANKED };
    if (frame) return { inner: await copyPage(frame) };
    if (name === "svg") {
      const attributes = { ...plainAttributes(element), xmlns: SVG };
      return { name, attributes, css: paintOf(element), inner: vectors.inside(element) };
    }
    if (FIELD.test(name)) return { name, ...stateOf(element), classes: [sheet.rule(placeholderRule(element))] };
    const src = /^(img|canvas|video)$/.test(name) && pixelsOf(element, rect);
    return src ? { name: "img", attributes: { src } } : { css: UNREADABLE };
  }

  async function childContent(seen: Seen, style: CSSStyleDeclaration, space: Space, mayPlace: boolean) {
    const { matrix } = space;
    const children = boxesIn(seen);
    const pseudos = seen.secret ? [] : pseudosOf(seen.element);
    const classes = pseudos.map(([pseudo, own]) => sheet.classOf(own, { pseudo, extra: `content:${own.content}` }));
    const inline = style.display.startsWith("inline") ? "inline-" : "";
    let inner = "";
    if (mayPlace && !needsFlow(seen, style, children, pseudos)) {
      for (const child of children) if (!isText(child) && child.inView) inner += await copy(child, { space, matrix });
      return { classes, inner, css: `${PLACES_CHILDREN}display:${inline}grid;` };
    }
    const last = children.findLastIndex((child) => !isText(child) && child.inView);
    for (const [at, child] of children.entries()) {
      inner += isText(child) ? copyText(child, seen.secret) : await copy(child, { parent: seen, matrix });
      // Nothing this far down can move what is in view.
      if (at > last && !isText(child) && child.rect.top > 2 * innerHeight) break;
    }
    const scrolled = scrolledContent(seen.element, style);
    if (!scrolled) return { classes, inner };
    return { classes, inner: tag("div", { style: scrolled }, inner), css: `display:${inline}block;` };
  }

  async function copy(seen: Seen, around: Around): Promise<string> {
    await pause();
    const { element } = seen;
    const { localName } = element;
    const style = getComputedStyle(element);
    const { display } = style;
    // Empty if the element has been removed since it was measured.
    if (!display || display === "none") return "";
    const atomic = isAtomic(element) || FIELD.test(localName);
    const boxless = !atomic && /^(inline|contents|ruby.*)$/.test(display);
    const turn = boxless ? new DOMMatrix() : turnOf(style);
    const space = spaceOf(seen, style, around.matrix.multiply(turn));
    if (Number.isNaN(space.matrix.inverse().a)) return "";

    // A box in a flow shares its baseline with its neighbours, and wraps around their floats, unless it stands apart.
    const apart = !!around.space || outOfFlow(style) || scrolls(style) || /^(flex|grid|table|flow-root)$/.test(display);
    let content: Content = {};
    if (atomic) content = await atomicContent(seen);
    else if (seen.inView || boxless || display.startsWith("inline")) {
      content = await childContent(seen, style, space, apart && !boxless);
    }
    const kept = KEPT.test(localName) || (!around.space && KEPT_IN_FLOW.test(localName));
    const { name = kept ? localName : "div", attributes, classes = [], css = "", inner } = content;
    const native = name !== "div" && hasNativeLook(element, style);
    const styles = [
      boxless ? "" : pinned(seen, style, space, turn, around),
      corrections(seen, style),
      atomic && display === "inline" ? "display:inline-block;" : "",
      name === "div" ? "" : schemeOf(element),
    ];
    const spans = { colspan: element.getAttribute("colspan"), rowspan: element.getAttribute("rowspan") };
    classes.push(sheet.classOf(style, { native }));
    return tag(name, { ...spans, ...attributes, class: classes.join(" "), style: styles.join("") + css }, inner);
  }

  async function copyPage({ root, topLayer }: SeenPage): Promise<string> {
    const page = root.element.ownerDocument;
    const { innerWidth: width, innerHeight: height } = page.defaultView ?? window;
    const space = viewportSpace(width, height);
    const around = { space, matrix: space.matrix };
    const layer = (inner: string) =>
      tag("div", { style: `position:absolute;inset:0;contain:strict;${PLACES_CHILDREN}` }, inner);
    fonts.push(fontsOf(page, assets));
    let copied = layer(canvasOf(page, sheet)) + layer(await copy(root, around));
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
    { xmlns: SVG, ...size },
    tag("style", {}, escapeXml(faces.join("") + css)) +
      tag("foreignObject", size, tag("div", { xmlns: "http://www.w3.org/1999/xhtml" }, content)) +
      tag("defs", {}, definitions),
  );
}
