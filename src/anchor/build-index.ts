import { addFacets } from "./add-facets.ts";
import { attributesOf } from "./attributes.ts";
import { byFacet } from "./facets.ts";
import { indexHolders } from "./holders.ts";
import type { PageEntry, PageIndex } from "./page-index.ts";
import { fitToHash, isPrivate, startsPrivate } from "./private.ts";
import { mapleAttribute } from "./rungs.ts";
import { forEachSliced, type Sliced } from "./slices.ts";
import { squash } from "./text.ts";
import { hash, wordsOf } from "./tokens.ts";
import { innerRoot, isContent, isElement, isText } from "./tree.ts";

/** With every facet there from the start, all entries have one shape, which engines read fastest. */
const NO_FACETS = { ...byFacet((): number[] => []) };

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

export const emptyIndex = (document: Document): PageIndex => ({
  document,
  entries: new Map(),
  runs: [],
  text: "",
  byKey: new Map(),
  bySource: new Map(),
  holders: () => [],
  innerRoots: new Map(),
});

/** An element's children, and the texts between them. */
export type ElementContent = (Element | string)[];

/** An element whose content is being read. */
interface OpenElement {
  entry: PageEntry;
  hidden: boolean;
  /** What is still to be read, the last first. */
  rest: ElementContent;
}

/** Reads an element's children at one moment, since the page may change between two slices of the work. */
function contentOf(element: Element, inner: Node | null, hidden: boolean): ElementContent {
  const content = [];
  // A framework may split one sentence into several text nodes, and a server-rendered copy of it may not.
  let text = "";
  for (const root of [inner, element]) {
    for (let node = root?.firstChild; node; node = node.nextSibling) {
      if (isText(node)) {
        if (!hidden && !(inner && isPrivate(node))) text += node.nodeValue;
      } else if (isElement(node) && isContent(node)) {
        if (text) content.push(text);
        content.push(node);
        text = "";
      }
    }
  }
  if (text) content.push(text);
  return content;
}

/**
 * Fills an empty index. `onRoot` is given each shadow root and frame's document before it is read, and `prune` may leave
 * out some of each element's content.
 */
export function* buildIndex(
  page: PageIndex,
  onRoot: (root: Node) => void,
  prune = (all: ElementContent) => all,
): Sliced {
  const classWords = new Map<string, number[]>();
  const open: OpenElement[] = [];

  function enter(element: Element, outer?: OpenElement) {
    const tag = element.localName;
    const parent = outer?.entry;
    // A slotted element is drawn inside its slot, which can be private when the element's own parent is not.
    const hidden = outer?.hidden || (element.assignedSlot ? isPrivate(element) : startsPrivate(element));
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
      facets: { ...NO_FACETS, tag: [hash(tag)], names, traits, classes },
    };
    parent?.children.push(entry);
    page.entries.set(element, entry);
    addEntry(page.byKey, key, entry);
    addEntry(page.bySource, entry.source, entry);

    const inner = innerRoot(element);
    if (inner) onRoot(inner);
    if (inner || tag === "iframe" || tag.includes("-")) page.innerRoots.set(element, inner);
    open.push({ entry, hidden, rest: prune(contentOf(element, inner, hidden || tag === "textarea")).reverse() });
  }

  function* innermost() {
    while (open.length) yield open.at(-1) as OpenElement;
  }

  enter(page.document.documentElement);
  yield* forEachSliced(innermost(), (current) => {
    const next = current.rest.pop();
    if (!next) {
      current.entry.end = page.runs.length;
      open.pop();
    } else if (typeof next === "string") addRun(page, current.entry, next);
    // An element that moved between two slices is met twice.
    else if (!page.entries.has(next)) enter(next, current);
  });
  const entries = [...page.entries.values()];
  yield* addFacets(entries, page.runs);
  page.holders = yield* indexHolders(entries);
}
