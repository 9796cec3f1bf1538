interface DebugTools {
  getOwningComponent?(element: Element): { constructor: { ɵcmp?: { debugInfo?: { className: string } } } } | null;
}

/** Runs in the page, so it may use nothing from outside itself. */
function namePage() {
  function name(element: Element) {
    const tools: DebugTools | undefined = Reflect.get(window, "ng");
    const className = tools?.getOwningComponent?.(element)?.constructor.ɵcmp?.debugInfo?.className;
    if (className) element.setAttribute("data-maple-name", className);
  }
  new MutationObserver((records) => {
    const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
    for (const node of added) {
      if (!(node instanceof Element) || added.has(node.parentNode as Node)) continue;
      name(node);
      node.querySelectorAll("*").forEach(name);
    }
  }).observe(document, { subtree: true, childList: true });
}

/**
 * For a dev server whose compiler records no places. Angular's debugging tools still tell each element's component,
 * but not which of its template's tags made the element.
 */
export const NAMES_SCRIPT = `(${namePage})();\n`;
