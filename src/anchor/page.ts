import { addFacets, FACETS, type Facets } from "./facets.ts";
import { isPrivate, startsPrivate } from "./private.ts";
import { mark } from "./rungs.ts";
import { squash } from "./text.ts";
import { attributesOf, hash, wordsOf } from "./tokens.ts";
import { innerRoot, isContent } from "./tree.ts";

/** One element in the index. */
export interface Entry {
  element: Element;
  tag: string;
  parent?: Entry;
  children: Entry[];
  /** Among its siblings. */
  position: number;
  /** Its text is the page's runs from `start` up to `end`. */
  start: number;
  end: number;
  /** The nearest `data-maple-key`, on it or above it. */
  scope?: string;
  source?: string;
  facets: Facets;
}

/** A stretch of text between two tags. */
export interface Run {
  owner: Entry;
  token: number;
  words: number[];
  /** Where it begins in the page's text. */
  offset: number;
}

export interface Page {
  document: Document;
  entries: Map<Element, Entry>;
  runs: Run[];
  /** All text that is not private, without white space. */
  text: string;
  byKey: Map<string, Entry[]>;
  bySource: Map<string, Entry[]>;
  /** For each facet, the elements that have each token. */
  postings: Map<number, Entry[]>[];
}

function file<Key>(map: Map<Key, Entry[]>, key: Key | undefined, entry: Entry) {
  if (key !== undefined) map.get(key)?.push(entry) ?? map.set(key, [entry]);
}

function indexPage(document: Document, watch: (root: Node) => void, holders: Map<Element, Node | null>): Page {
  const page: Page = {
    document,
    entries: new Map(),
    runs: [],
    text: "",
    byKey: new Map(),
    bySource: new Map(),
    postings: FACETS.map(() => new Map()),
  };
  const classWords = new Map<string, number[]>();

  const visit = (element: Element, parent: Entry | undefined, inPrivate: boolean): Entry => {
    const tag = element.localName;
    const hidden = inPrivate || (element.assignedSlot ? isPrivate : startsPrivate)(element);
    const key = mark(element, "key");
    const className = element.getAttribute("class") ?? "";
    const classes = classWords.get(className) ?? wordsOf(className);
    classWords.set(className, classes);
    const [names, traits] = attributesOf(element, hidden);
    const entry: Entry = {
      element,
      tag,
      parent,
      children: [],
      position: parent?.children.length ?? 0,
      start: page.runs.length,
      end: 0,
      scope: key ?? parent?.scope,
      source: mark(element, "src"),
      facets: { tag: [hash(tag)], names, traits, classes } as Facets,
    };
    page.entries.set(element, entry);
    file(page.byKey, key, entry);
    file(page.bySource, entry.source, entry);

    // A framework may split one sentence into several text nodes, and a server-rendered copy of it may not.
    let text = "";
    const endRun = () => {
      const squashed = squash(text);
      if (squashed) {
        const [token, words] = [hash(squashed.toLowerCase()), wordsOf(text.trim().toLowerCase())];
        page.runs.push({ owner: entry, token, words, offset: page.text.length });
        page.text += squashed;
      }
      text = "";
    };
    const inner = innerRoot(element);
    if (inner) watch(inner);
    if (tag === "iframe" || tag.includes("-")) holders.set(element, inner);
    for (const root of [inner, element]) {
      for (let node = root?.firstChild; node; node = node.nextSibling) {
        if (node.nodeType === 3) {
          if (!hidden && tag !== "textarea" && !(inner && isPrivate(node))) text += node.nodeValue;
        } else if (node.nodeType === 1 && isContent(node as Element)) {
          endRun();
          entry.children.push(visit(node as Element, entry, hidden));
        }
      }
    }
    endRun();
    entry.end = page.runs.length;
    return entry;
  };

  watch(document);
  visit(document.documentElement, undefined, false);
  addFacets(page);
  FACETS.forEach((facet, at) => {
    const postings = page.postings[at] as Map<number, Entry[]>;
    for (const entry of page.entries.values()) for (const token of entry.facets[facet]) file(postings, token, entry);
  });
  return page;
}

const indexed = new WeakMap<Document, () => Page | undefined>();

/** The page's index, built once and kept until the DOM changes. */
export function pageOf(document: Document): Page {
  const kept = indexed.get(document)?.();
  if (kept) return kept;
  // Animations rewrite `style` on every frame, and the index does not read it.
  const notice = (records: MutationRecord[]) => {
    if (records.every(({ attributeName }) => attributeName === "style")) return;
    observer.disconnect();
    indexed.delete(document);
  };
  const observer = new MutationObserver(notice);
  const holders = new Map<Element, Node | null>();
  const watch = (root: Node) =>
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  const page = indexPage(document, watch, holders);
  indexed.set(document, () => {
    notice(observer.takeRecords());
    // No mutation reports a frame that loads or a custom element that gets its shadow root.
    if (indexed.has(document) && [...holders].every(([holder, inner]) => innerRoot(holder) === inner)) return page;
    observer.disconnect();
  });
  return page;
}
