import { holdsSecret, learnSecrets, startsPrivate } from "../../anchor/private.ts";
import { FIELD_TAGS } from "../../capture/picture/fields.ts";
import { isAtomic, pseudosOf } from "../../capture/picture/layout.ts";
import { secretTextIn } from "../../capture/picture/secret-text.ts";
import { isTextChild, type SurveyedElement, type SurveyedPage, survey } from "../../capture/picture/survey.ts";
import { scrubText } from "../../capture/scrub.ts";
import { secretsOnPage } from "../../capture/secrets.ts";

const ATTRIBUTE = "data-maple-cover";
const HIGHLIGHT = "maple-cover";
const GREY = "#888";
const TOP_PRIORITY = 2 ** 31 - 1;

/**
 * `words` hides all that an element writes, `box` fills it with grey, and `block` turns all that it draws grey. `plain`
 * keeps a highlighted secret from showing in its shadow, `gone` hides text in an SVG, and `before` and `after` hide a
 * pseudo-element.
 */
type CoverKind = "words" | "box" | "block" | "plain" | "gone" | "before" | "after";

const covered = (kind: CoverKind) => `[${ATTRIBUTE}~=${kind}]`;

// These change only what is painted, so nothing moves. In a layer, `!important` outranks that of the page's own rules.
const RULES = `@layer {
  [${ATTRIBUTE}], [${ATTRIBUTE}]::before, [${ATTRIBUTE}]::after { transition: none !important }
  ${covered("words")}, ${covered("plain")} { text-shadow: none !important; -webkit-text-stroke-width: 0 !important }
  ${covered("words")} {
    -webkit-text-fill-color: transparent !important;
    background-image: none !important;
    border-image-source: none !important;
    mask: none !important;
  }
  ${covered("words")}::marker { color: transparent !important }
  ${covered("gone")}, ${covered("before")}::before, ${covered("after")}::after {
    opacity: 0 !important;
    visibility: hidden !important;
  }
  ${covered("box")}, ${covered("block")} { background: ${GREY} !important }
  ${covered("block")} {
    filter: contrast(0) brightness(1.07) !important;
    clip-path: inset(0) !important;
    mask: none !important;
  }
  ::highlight(${HIGHLIGHT}) { color: transparent; -webkit-text-fill-color: transparent; background-color: ${GREY} }
}`;

const prepared = new WeakSet<Node>();
const withCover = new Set<Element>();
const changes = new MutationObserver((records) => {
  if (records.some(mayShowSecret)) coverPrivateParts();
});

/** The page goes on rendering until its picture is taken. */
function mayShowSecret({ target, addedNodes, type }: MutationRecord): boolean {
  const parent = type === "characterData" ? target.parentElement : (target as Element);
  if (parent?.hasAttribute?.(ATTRIBUTE)) return true;
  return (type === "characterData" ? [target] : [...addedNodes]).some((node) => {
    const element = node as Element;
    const mayBePrivate = element.matches?.(
      ":is([data-maple-private], input, textarea), :has([data-maple-private], input, textarea)",
    );
    return mayBePrivate || element.shadowRoot || holdsSecret(node.textContent ?? "");
  });
}

/** Gives the node's document or shadow root the rules. No policy forbids a constructed sheet, unlike a `<style>`. */
function prepare(node: Node): Window & typeof globalThis {
  const view = node.ownerDocument?.defaultView ?? window;
  const root = node.getRootNode() as Document | ShadowRoot;
  changes.observe(root, { subtree: true, childList: true, characterData: true });
  if (prepared.has(root)) return view;
  prepared.add(root);
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(RULES);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  // Selected text is painted over any highlight.
  view.getSelection()?.removeAllRanges();
  return view;
}

function cover(element: Element, kind: CoverKind) {
  prepare(element);
  withCover.add(element);
  const kinds = new Set(element.getAttribute(ATTRIBUTE)?.split(" ")).add(kind);
  element.setAttribute(ATTRIBUTE, [...kinds].join(" "));
}

/** A highlight is painted with its text, so it follows that through overflow, clipping, transforms and stacking. */
function highlight(node: Text, start: number, end: number) {
  const view = prepare(node);
  const range = node.ownerDocument.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  const ranges = view.CSS.highlights.get(HIGHLIGHT) ?? new view.Highlight();
  ranges.priority = TOP_PRIORITY;
  view.CSS.highlights.set(HIGHLIGHT, ranges.add(range));
}

/** Whether an element draws what no highlight reaches. A custom element may do so in a closed shadow root. */
function drawsItself(element: Element): boolean {
  const { localName, shadowRoot, childElementCount } = element;
  const mayBeClosed = localName.includes("-") && !shadowRoot && !childElementCount;
  return (
    isAtomic(element) ||
    FIELD_TAGS.includes(localName) ||
    mayBeClosed ||
    getComputedStyle(element).content.includes("url(")
  );
}

function showsSecretOption(element: Element): boolean {
  if (element.localName !== "select") return false;
  const { options, selectedOptions, multiple, size } = element as HTMLSelectElement;
  const shown = [...(multiple || size > 1 ? options : selectedOptions)];
  return shown.some(
    (option) => startsPrivate(option) || option.closest("[data-maple-private]") || holdsSecret(option.label),
  );
}

/** Hides what the reviewer's screenshot hides, wherever it is drawn, and keeps doing so as the page changes. */
export function coverPrivateParts(): void {
  learnSecrets();
  const top = survey(document);
  const secretText = secretTextIn(top);

  function coverText(node: Text, { element, secret }: SurveyedElement) {
    const masked = secret ? "\0".repeat(node.length) : secretText.get(node);
    if (!masked || !node.data.trim()) return;
    cover(element, "ownerSVGElement" in element ? "gone" : "plain");
    for (const { index, 0: run } of masked.matchAll(/\0+/g)) highlight(node, index, index + run.length);
  }

  function visit(seen: SurveyedElement) {
    const { element, secret, inView, frame, children } = seen;
    if (element.shadowRoot?.firstChild) prepare(element.shadowRoot.firstChild);
    if (secret) cover(element, "words");
    if (secret && startsPrivate(element)) cover(element, "box");
    if ((secret && drawsItself(element)) || showsSecretOption(element)) cover(element, "block");
    for (const { pseudo, style } of secret || inView ? pseudosOf(element) : []) {
      if (secret || holdsSecret(style.content)) cover(element, pseudo === "::before" ? "before" : "after");
    }
    if (frame) visitPage(frame);
    for (const child of children) {
      if (isTextChild(child)) coverText(child, seen);
      else visit(child);
    }
  }

  function visitPage({ root, topLayer }: SurveyedPage) {
    prepare(root.element);
    for (const seen of [root, ...topLayer]) visit(seen);
  }

  visitPage(top);
}

/** Gives the page its own colours back, for a check that goes on after a picture. */
export function uncoverPrivateParts(): void {
  changes.disconnect();
  for (const element of withCover) {
    element.removeAttribute(ATTRIBUTE);
    element.ownerDocument.defaultView?.CSS.highlights.delete(HIGHLIGHT);
  }
  withCover.clear();
}

/** Texts that the page logged, without what its private parts hold. */
export function scrubLogged(texts: string[]): string[] {
  const secrets = secretsOnPage({ acts: [] });
  return texts.map((text) => scrubText(text, secrets));
}
