/**
 * Takes speculation rules out of a page before Chromium acts on them, because their prefetches pass no guard. The
 * addresses that they list are prefetched in the ordinary way, which does. This runs in the page, as text.
 */
export function disarmSpeculation(): void {
  function prefetch(href: string) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "prefetch", href }));
  }
  const observer = new MutationObserver(() => {
    for (const script of [...scripts].filter(({ type }) => type === "speculationrules")) {
      script.remove();
      try {
        const rules = Object.values<{ urls?: string[] }[]>(JSON.parse(script.text)).flat();
        for (const url of rules.flatMap(({ urls = [] }) => urls)) prefetch(url);
      } catch {
        // The browser would have ignored such rules too.
      }
    }
  });
  const { scripts } = document;
  observer.observe(document, { subtree: true, childList: true });
}
