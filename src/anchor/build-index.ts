import { addFacets } from "./add-facets.ts";
import { attributesOf } from "./attributes.ts";
import { byFacet, FACETS, type Facets } from "./facets.ts";
import type { PageEntry, PageIndex } from "./page-index.ts";
import { fitToHash, isPrivate, startsPrivate } from "./private.ts";
import { mapleAttribute } from "./rungs.ts";
import { squash } from "./text.ts";
import { hash, wordsOf } from "./tokens.ts";
import { innerRoot, isContent, isElement, isText } from "./tree.ts";

function addEntry<Key>(map: Map<Key, PageEntry[]>, key: Key | undefined, entry: PageEntry) {
  if (key === undefined) return;
  const entries = map.get(key);
  if (entries) entries.push(entry);
  else map.set(key, [entry]);
}

function addRun(page: PageIndex, owner: PageEntry, shown: string) {
  const text = fitToHash(shown);
  const squashed = squash(text);
  if (!squashed) return;
  const token = hash(squashed.toLowerCase());
  const words = wordsOf(text.trim().toLowerCase());
  page.runs.push({ owner, token, words, offset: page.text.length });
  page.text += squashed;
}

/** Indexes a whole page. `onElement` is given each element, with the shadow root or document that it holds. */
export function buildIndex(document: Document, onElement: (element: Element, inner: Node | null) => void): PageIndex {
  const page: PageIndex = {
    document,
    entries: new Map(),
    runs: [],
    text: "",
    byKey: new Map(),
    bySource: new Map(),
    byToken: byFacet(() => new Map()),
  };
  const classWords = new Map<string, number[]>();

  function visit(element: Element, parent: PageEntry | undefined, inPrivate: boolean): PageEntry {
    const tag = element.localName;
    // A slotted element is drawn inside its slot, which can be private when the element's own parent is not.
    const hidden = inPrivate || (element.assignedSlot ? isPrivate(element) : startsPrivate(element));
    const key = mapleAttribute(element, "key");
    const className = element.getAttribute("class") ?? "";
    const classes = classWords.get(className) ?? wordsOf(className);
    classWords.set(className, classes);
    const { names, traits } = attributesOf(element, hidden);
    const entry: PageEntry = {
      element,
      tag,
      parent,
      children: [],
      position: parent?.children.length ?? 0,
      start: page.runs.length,
      end: 0,
      scope: key ?? parent?.scope,
      source: mapleAttribute(element, "src"),
      facets: { tag: [hash(tag)], names, traits, classes } as Facets,
    };
    page.entries.set(element, entry);
    addEntry(page.byKey, key, entry);
    addEntry(page.bySource, entry.source, entry);

    const inner = innerRoot(element);
    onElement(element, inner);
    // A framework may split one sentence into several text nodes, and a server-rendered copy of it may not.
    let text = "";
    for (const root of [inner, element]) {
      for (let node = root?.firstChild; node; node = node.nextSibling) {
        if (isText(node)) {
          if (!hidden && tag !== "textarea" && !(inner && isPrivate(node))) text += node.nodeValue;
        } else if (isElement(node) && isContent(node)) {
          addRun(page, entry, text);
          text = "";
          entry.children.push(visit(node, entry, hidden));
        }
      }
    }
    addRun(page, entry, text);
    entry.end = page.runs.length;
    return entry;
  }

  visit(document.documentElement, undefined, false);
  addFacets(page);
  for (const facet of FACETS) {
    const holders = page.byToken[facet];
    for (const entry of page.entries.values()) {
      for (const token of entry.facets[facet]) addEntry(holders, token, entry);
    }
  }
  return page;
}
