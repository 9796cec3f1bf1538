import { buildIndex } from "./build-index.ts";
import type { PageIndex } from "./page-index.ts";
import { enteredSecrets } from "./private.ts";
import { innerRoot } from "./tree.ts";

const ALL_CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };

/** For each document, a function that gives its index if that is still current. */
const cache = new WeakMap<Document, () => PageIndex | undefined>();

/** The page's index, built once and kept until the DOM changes. */
export function pageOf(document: Document): PageIndex {
  const cached = cache.get(document)?.();
  if (cached) return cached;

  function dropIfChanged(records: MutationRecord[]) {
    // Animations rewrite `style` on every frame, and the index does not read it.
    if (records.every(({ attributeName }) => attributeName === "style")) return;
    observer.disconnect();
    cache.delete(document);
  }
  const observer = new MutationObserver(dropIfChanged);
  observer.observe(document, ALL_CHANGES);

  // No mutation reports a frame that loads or a custom element that gets its shadow root, so those are compared.
  const innerRoots = new Map<Element, Node | null>();
  const page = buildIndex(document, (element, inner) => {
    if (inner) observer.observe(inner, ALL_CHANGES);
    const tag = element.localName;
    if (tag === "iframe" || tag.includes("-")) innerRoots.set(element, inner);
  });
  const secrets = `${enteredSecrets()}`;
  cache.set(document, () => {
    dropIfChanged(observer.takeRecords());
    const hasSameRoots = [...innerRoots].every(([holder, inner]) => innerRoot(holder) === inner);
    if (cache.has(document) && hasSameRoots && secrets === `${enteredSecrets()}`) return page;
    observer.disconnect();
    return undefined;
  });
  return page;
}
