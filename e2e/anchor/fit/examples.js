/** Runs in the page: turns pairs of pages into examples, each the candidates' evidence and which of them is right. */
import { describeElement } from "../../../src/anchor/describe.ts";
import { isTranslated, measurer } from "../../../src/anchor/evidence.ts";
import { toVector } from "../../../src/anchor/features.ts";
import { lookAlikes } from "../../../src/anchor/look-alikes.ts";
import { isOtherItem } from "../../../src/anchor/other-item.ts";
import { pageOf } from "../../../src/anchor/page.ts";
import { readFingerprint } from "../../../src/anchor/read-fingerprint.ts";
import { MAX_CANDIDATES } from "../../../src/anchor/similar.ts";
import { EDITS, PAGE_EDITS, pick, shuffled, textsIn } from "./edits.js";

export { FEATURES } from "../../../src/anchor/features.ts";

const elementAt = (xpath) =>
  xpath && document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
const elements = () => [...document.body.querySelectorAll("*")];
const fingerprintFor = (element) => readFingerprint(describeElement(element).fingerprint);

function example(fingerprint, answer, sort) {
  const page = pageOf(document);
  const translated = isTranslated(page, fingerprint);
  const candidates = lookAlikes(page, fingerprint.facets, MAX_CANDIDATES).filter(
    (entry) => !isOtherItem(page, fingerprint, entry, translated),
  );
  const right = candidates.findIndex(({ element }) => element === answer);
  const rows = candidates.map(measurer(page, fingerprint, translated)).map(toVector);
  return { sort, right, gone: !answer, rows };
}

/** Elements whose own text is on the page once, by that text. */
function byUniqueText() {
  const found = new Map();
  for (const node of textsIn(document.body)) {
    const text = node.data.trim();
    found.set(text, found.has(text) || textsIn(node.parentElement).length > 1 ? null : node.parentElement);
  }
  return found;
}

export function describeOld(cases, withText) {
  const texts = withText ? shuffled([...byUniqueText()].filter(([, element]) => element)).slice(0, 60) : [];
  return [
    ...cases.map((one) => ({ fingerprint: fingerprintFor(elementAt(one.old)), xpath: one.new })),
    ...texts.map(([text, element]) => ({ fingerprint: fingerprintFor(element), text, tag: element.localName })),
  ];
}

/** Edits a fresh copy of the page around a few targets at a time. */
function edited(targets, edits, pageEdit, sort) {
  const pristine = [...document.documentElement.children];
  document.documentElement.replaceChildren(...pristine.map((part) => part.cloneNode(true)));
  const all = elements();
  const chosen = [];
  for (const target of targets) {
    const element = all[target.index];
    if (chosen.every((other) => !other.element.contains(element) && !element.contains(other.element))) {
      chosen.push({ ...target, element, edit: pick(edits) });
    }
  }
  for (const { element, edit } of chosen) if (element.isConnected) EDITS[edit](element);
  PAGE_EDITS[pageEdit]();
  const examples = chosen.map(({ fingerprint, element, edit }) =>
    example(fingerprint, element.isConnected ? element : null, `${sort} ${pageEdit === "none" ? edit : pageEdit}`),
  );
  document.documentElement.replaceChildren(...pristine);
  return examples;
}

export function acrossVersions(described, rounds) {
  const all = elements();
  const texts = byUniqueText();
  const labelled = described.filter(({ text }) => !text);
  const examples = labelled.map(({ fingerprint, xpath }) => example(fingerprint, elementAt(xpath), "labelled"));
  // Where the text has gained a wrapper, the element is still the one around that.
  const holderOf = (text, tag) => {
    const outer = texts.get(text)?.closest(tag);
    return outer?.textContent.trim() === text ? outer : texts.get(text);
  };
  const targets = described
    .map(({ fingerprint, xpath, text, tag }) => ({
      fingerprint,
      index: all.indexOf(text ? holderOf(text, tag) : elementAt(xpath)),
    }))
    .filter(({ index }) => index >= 0);
  for (let round = 0; round < rounds; round++) {
    examples.push(...edited(shuffled(targets).slice(0, 8), ["remove", "reword", "reword", "keep"], "none", "redesign"));
  }
  return examples;
}

export function withinVersion(pageEdits) {
  const small = elements()
    .map((element, index) => ({ element, index }))
    .filter(({ element }) => textsIn(element).length < 30 && !element.matches("br, option"));
  return pageEdits.flatMap((pageEdit) => {
    const targets = shuffled(small)
      .slice(0, 12)
      .map(({ element, index }) => ({ index, fingerprint: fingerprintFor(element) }));
    const edits = pageEdit === "none" ? [...Object.keys(EDITS), "remove", "reword"] : ["keep", "keep", "remove"];
    return edited(targets, edits, pageEdit, "edit");
  });
}
