import { buildIndex, emptyIndex } from "./build-index.ts";
import type { PageIndex } from "./page-index.ts";
import { enteredSecrets } from "./private.ts";
import { runAtOnce, runInSlices, type Sliced } from "./slices.ts";
import { innerRoot, isContent, isElement } from "./tree.ts";

export const ALL_CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };

/** Animations rewrite `style` on every frame, and Maple marks what is hovered or restyled. The index reads none of it. */
const UNREAD_ATTRIBUTES: unknown[] = ["style", "data-maple-hover", "data-maple-suggested"];

const isRead = (node: Node) => !isElement(node) || isContent(node);

export function changesContent({ type, attributeName, target, addedNodes, removedNodes }: MutationRecord): boolean {
  if (!isRead(target) || UNREAD_ATTRIBUTES.includes(attributeName)) return false;
  return type !== "childList" || [...addedNodes, ...removedNodes].some(isRead);
}

/** An index, which is whole once its work is done. */
interface Indexing {
  page: PageIndex;
  work: Sliced;
  /** Whether the page is still as it was when the work began. */
  isCurrent(): boolean;
}

const cache = new WeakMap<Document, Indexing>();

function startIndexing(document: Document): Indexing {
  const page = emptyIndex(document);
  const secrets = `${enteredSecrets()}`;
  let isStale = false;
  function drop() {
    isStale = true;
    observer.disconnect();
    if (cache.get(document)?.page === page) cache.delete(document);
  }
  const observer = new MutationObserver((records) => records.some(changesContent) && drop());
  observer.observe(document, ALL_CHANGES);
  return {
    page,
    work: buildIndex(page, (root) => isStale || observer.observe(root, ALL_CHANGES)),
    isCurrent() {
      // No mutation reports a frame that loads or a custom element that gets its shadow root, so those are compared.
      const hasOtherRoots = [...page.innerRoots].some(([holder, inner]) => innerRoot(holder) !== inner);
      if (observer.takeRecords().some(changesContent) || hasOtherRoots || secrets !== `${enteredSecrets()}`) drop();
      return !isStale;
    },
  };
}

function indexingOf(document: Document): Indexing {
  const cached = cache.get(document);
  if (cached?.isCurrent()) return cached;
  const started = startIndexing(document);
  cache.set(document, started);
  return started;
}

/** The page's index, built once and kept until the DOM changes. */
export function pageOf(document: Document): PageIndex {
  const { page, work } = indexingOf(document);
  runAtOnce(work);
  return page;
}

/**
 * Builds the same index in short tasks. It does not start again if the page changes meanwhile, since some pages never
 * stop, so the result may be out of date. It is unfinished if the signal has aborted.
 */
export async function indexInSlices(document: Document, signal?: AbortSignal): Promise<PageIndex> {
  const { page, work } = indexingOf(document);
  await runInSlices(work, signal);
  return page;
}
