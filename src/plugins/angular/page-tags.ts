/** Each component's template, with its elements by their offset in the file. */
export type TemplateTable = {
  /** From the repository's root. */
  path: string;
  component: string;
  tags: Record<string, [lineAndColumn: string, wraps: number, hostOf: string]>;
}[];

/**
 * Runs in the page, so it may use nothing from outside itself. It replaces the location that Angular's compiler puts
 * on each element with Maple's attributes, and gives a function that takes a newer table.
 */
function tagPage(firstTable: TemplateTable) {
  const LOCATION = "data-ng-source-location";
  const ATTRIBUTES = ["data-maple-src", "data-maple-name", "data-maple-wraps", "data-maple-use"];
  const locations = new WeakMap<Element, string>();
  const templatesByFile = new Map<string, TemplateTable>();
  let table = firstTable;

  /** Angular names a file from the compiler's root folder, and in lower case if the file system ignores case. */
  function templatesIn(file: string): TemplateTable {
    const known = templatesByFile.get(file);
    if (known) return known;
    const exact = table.filter(({ path }) => `/${path}`.endsWith(`/${file}`));
    const alike = exact.length > 0 ? exact : table.filter(({ path }) => `/${path}`.toLowerCase().endsWith(`/${file}`));
    // A longer path with the same end is in a folder further down.
    const [nearest] = alike.map(({ path }) => path).sort((a, b) => a.length - b.length);
    const templates = alike.filter(({ path }) => path === nearest);
    templatesByFile.set(file, templates);
    return templates;
  }

  function valuesAt(location: string): (string | undefined)[] {
    const [, file = "", offset = ""] = /^(.*)@o:(\d+),/.exec(location) ?? [];
    for (const { path, component, tags } of templatesIn(file)) {
      const [position, wraps, hostOf] = tags[offset] ?? [];
      if (position) return [`${path}:${position}`, component, wraps ? "" : undefined, hostOf || undefined];
    }
    // The offsets in a computed template count from the start of a string, which is nowhere in the file.
    return [];
  }

  function tag(element: Element) {
    if (element.shadowRoot) watch(element.shadowRoot);
    const location = element.getAttribute(LOCATION) ?? locations.get(element);
    if (!location) return;
    locations.set(element, location);
    // Left there, it would count as one of the app's own attributes, and one that changes with every edit.
    element.removeAttribute(LOCATION);
    const values = valuesAt(location);
    for (const [index, name] of ATTRIBUTES.entries()) {
      const value = values[index];
      if (value === undefined) element.removeAttribute(name);
      else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    }
  }

  const observer = new MutationObserver((records) => {
    const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
    for (const { attributeName, target } of records) if (attributeName) tag(target as Element);
    for (const node of added) {
      if (!(node instanceof Element) || added.has(node.parentNode as Node)) continue;
      tag(node);
      node.querySelectorAll("*").forEach(tag);
    }
  });

  function watch(root: Document | ShadowRoot) {
    // The root component's host is in the page from the start, and `ng-version` tells that it may now have a shadow root.
    observer.observe(root, { subtree: true, childList: true, attributeFilter: [LOCATION, "ng-version"] });
    root.querySelectorAll("*").forEach(tag);
  }

  watch(document);
  return (newer: TemplateTable) => {
    table = newer;
    templatesByFile.clear();
    watch(document);
  };
}

/**
 * Also runs in the page. A hot update of a template comes as a request to `@ng/component`, and the table is stale from
 * then on. It is imported, because the overlay would list a `fetch` among the app's requests.
 */
function followUpdates(takeTable: (table: TemplateTable) => void, tableAddress: string) {
  const SETTLE_MS = 50;
  let timer: ReturnType<typeof setTimeout>;
  let latest = 0;
  async function refresh() {
    const turn = ++latest;
    const { default: table } = await import(`${tableAddress}?${turn}`);
    if (turn === latest) takeTable(table);
  }
  new PerformanceObserver((entries) => {
    if (!entries.getEntries().some(({ name }) => name.includes("/@ng/component?"))) return;
    clearTimeout(timer);
    // The server may have stopped in the meantime.
    timer = setTimeout(() => refresh().catch(() => undefined), SETTLE_MS);
  }).observe({ type: "resource" });
}

export const TAGS_ASSET = "maple/angular.js";

/** The script that tags a page. With `tableAddress`, it gets the table from there again after a hot update. */
export function tagsScript(table: TemplateTable, tableAddress?: string): string {
  const start = `(${tagPage})(${JSON.stringify(table)})`;
  return tableAddress ? `(${followUpdates})(${start}, ${JSON.stringify(tableAddress)});\n` : `${start};\n`;
}
