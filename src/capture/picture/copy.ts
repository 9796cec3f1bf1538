import type { HatchedArea } from "../../review/context.ts";
import { pageBackground, schemeOf } from "./canvas.ts";
import type { CapturePolicy } from "./capture-policy.ts";
import { type CopyContent, imageContent } from "./content.ts";
import { type CopyParent, corrections, pinned, scrolledContent, scrolls } from "./element.ts";
import { FIELD_TAGS } from "./fields.ts";
import { type BoxSpace, PLACES_CHILDREN, placedIn, spaceOf, transformOf, viewportSpace } from "./geometry.ts";
import { createLater, type Fill } from "./later.ts";
import { boxesIn, hasWords, isAtomic, needsFlow, ordinalsIn, outOfFlow, pseudosOf } from "./layout.ts";
import { loadExtras } from "./load-extras.ts";
import { createLooks } from "./looks.ts";
import { escapeXml, tag, XHTML_NAMESPACE } from "./markup.ts";
import { type Media, pixelsOf } from "./pixels.ts";
import { secretTextIn } from "./secret-text.ts";
import { createSheet } from "./sheet.ts";
import { isTextChild, type SurveyedElement, type SurveyedPage } from "./survey.ts";
import { partClass } from "./table-parts.ts";
import { noteVector } from "./vector.ts";

/** Elements that draw or lay out in a way that no style says. All others become a `div`. */
const KEPT = ["button", "li", "fieldset", "legend", "br", "wbr"];
const KEPT_IN_FLOW = ["td", "th", "col", "colgroup"];
const MEDIA_TAGS = ["img", "canvas", "video"];
/** The values of `display` with which a box is not affected by the text and floats around it. */
const SELF_CONTAINED = ["flex", "grid", "table", "flow-root"];
/** Any other marker may come from a `@counter-style`. */
const USUAL_MARKERS = ["none", "disc", "circle", "decimal"];
const BLANKED = "background:#9a9a9a;";

/** Content that only the extras can give, and what the agent is told that it is if they cannot. */
type PendingContent = CopyContent & { kind?: string; fill?: Fill<CopyContent> };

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

/** The content of an SVG that shows the viewport and stands alone. `pause` is awaited at every element. */
export async function copyViewport(
  top: SurveyedPage,
  policy: Promise<CapturePolicy>,
  pause: () => unknown,
): Promise<{ markup: string; hatched: HatchedArea[] }> {
  const sheet = createSheet();
  const secretText = secretTextIn(top);
  const later = createLater(async () =>
    (await loadExtras())?.openExtras(
      { top, secretText, pause, looks, childContent, missing: later.missing },
      await policy,
    ),
  );
  const looks = createLooks(sheet, later);

  async function atomicContent(seen: SurveyedElement): Promise<PendingContent> {
    const { element, rect, secret, inView, frame, field } = seen;
    const name = element.localName;
    if (secret || !inView) return { css: BLANKED };
    if (frame) return { inner: await copyPage(frame) };
    if (name === "svg") {
      const note = noteVector(element, secretText);
      return { name, fill: (extras) => extras.vector(seen, note) };
    }
    if (field) return { name, kind: "control", fill: (extras) => extras.field(seen, field) };
    const { poster, played, currentTime, currentSrc, naturalWidth } = element as Media;
    const showsPoster = poster && !played.length && !currentTime;
    const pixels = MEDIA_TAGS.includes(name) && !showsPoster ? pixelsOf(element, rect) : undefined;
    if (pixels) return imageContent(pixels);
    const url = showsPoster ? poster : naturalWidth ? currentSrc : undefined;
    return { kind: naturalWidth === 0 ? "unloaded" : name, fill: (extras) => extras.media(seen, { pixels, url }) };
  }

  const tableBackdrop = (seen: SurveyedElement, space: BoxSpace) =>
    later.element(
      "table",
      seen,
      (extras) => extras.table(seen, space),
      ({ attributes, css = "", inner }) => tag("div", { ...attributes, style: placedIn(space, space) + css }, inner),
    );

  async function childContent(seen: SurveyedElement, style: CSSStyleDeclaration, space: BoxSpace, mayPlace: boolean) {
    const { element } = seen;
    const { matrix } = space;
    const children = boxesIn(seen);
    const pseudos = seen.secret ? [] : pseudosOf(element);
    const classes = pseudos.map(({ pseudo, style: own }) => looks.of(seen, own, { pseudo }));
    const ordinals = ordinalsIn(seen);
    const hasText = children.some(hasWords);
    const isItem = style.display === "list-item";
    if (element.localName === "button" && style.borderTopStyle === "outset") {
      classes.push(later.style("control", seen, element, (extras, selector) => extras.nativeLook(element, selector)));
    }
    if (hasText || isItem) classes.push(looks.font(seen, style));
    if (isItem && !seen.secret) classes.push(looks.ofPart(seen, style, "::marker"));
    const { listStyleType } = style;
    if (isItem && !USUAL_MARKERS.includes(listStyleType)) {
      classes.push(later.style("counter", seen, listStyleType, (extras) => extras.listStyle(element, listStyleType)));
    }
    if (hasText && style.display === "block") {
      classes.push(looks.ofPart(seen, style, "::first-line"), looks.ofPart(seen, style, "::first-letter"));
    }
    const inline = style.display.startsWith("inline") ? "inline-" : "";
    let inner = "";
    if (mayPlace && !needsFlow(seen, style, children, pseudos)) {
      if (element.localName === "table" || style.display === "table") inner = tableBackdrop(seen, space);
      for (const child of children)
        if (!isTextChild(child) && child.inView)
          inner += await copy(child, { space, matrix, ordinal: ordinals.get(child) });
      return { classes, inner, css: `${PLACES_CHILDREN}display:${inline}grid;` };
    }
    const last = children.findLastIndex((child) => !isTextChild(child) && child.inView);
    for (const [at, child] of children.entries()) {
      inner += isTextChild(child)
        ? copyText(child, seen.secret, secretText.get(child))
        : await copy(child, { parent: seen, matrix, ordinal: ordinals.get(child) });
      // Nothing this far down can move what is in view.
      if (at > last && !isTextChild(child) && child.rect.top > 2 * innerHeight) break;
    }
    const scrolled = scrolledContent(element, style);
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
    let content: PendingContent = {};
    if (atomic) content = await atomicContent(seen);
    else if (seen.inView || boxless || display.startsWith("inline")) {
      content = await childContent(seen, style, space, standsApart && !boxless);
    }
    const kept = KEPT.includes(localName) || (!around.space && KEPT_IN_FLOW.includes(localName));
    const { name = kept ? localName : "div", kind = localName, fill } = content;
    const styles = [
      boxless ? "" : pinned(seen, style, space, transform, around),
      corrections(seen, style),
      atomic && display === "inline" ? "display:inline-block;" : "",
      name === "div" ? "" : schemeOf(element),
    ];
    const spans = { colspan: element.getAttribute("colspan"), rowspan: element.getAttribute("rowspan") };
    const ownClass = `${looks.of(seen, style)} ${partClass(style)}`;
    function write({ name: written = name, attributes, classes = [], css = "", inner }: CopyContent) {
      const look = { class: [...classes, ownClass].join(" "), style: styles.join("") + css };
      return tag(written, { ...spans, value: around.ordinal, ...attributes, ...look }, inner);
    }
    return fill ? later.element(kind, seen, fill, write) : write(content);
  }

  async function copyPage({ root, topLayer }: SurveyedPage): Promise<string> {
    const page = root.element.ownerDocument;
    const { innerWidth: width, innerHeight: height } = page.defaultView ?? window;
    const space = viewportSpace(width, height);
    const around = { space, matrix: space.matrix };
    const layer = (inner: string) =>
      tag("div", { style: `position:absolute;inset:0;contain:strict;${PLACES_CHILDREN}` }, inner);
    let copied = layer(pageBackground(root, looks)) + layer(await copy(root, around));
    for (const seen of topLayer) {
      const backdrop = looks.of(seen, getComputedStyle(seen.element, "::backdrop"));
      copied += tag("div", { class: backdrop, style: "position:absolute;inset:0;width:auto;height:auto" });
      copied += layer(await copy(seen, around));
    }
    return tag("div", { style: `position:relative;width:${width}px;height:${height}px` }, copied);
  }

  const content = tag("div", { xmlns: XHTML_NAMESPACE }, await copyPage(top));
  const size = { width: innerWidth, height: innerHeight };
  const { css, markup, hatched } = await later.finish(tag("foreignObject", size, content));
  return { markup: tag("style", {}, escapeXml(sheet.text() + css)) + markup, hatched };
}
