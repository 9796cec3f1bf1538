/** Routers give every folder a file of the same name, so the folder says more. */
const ROUTER_FILES = ["page", "layout", "route", "template", "loading", "error"];
/** The first letter of a word, with whatever separates it from the word before. */
const WORD_START = /(?:^|[^\p{L}\p{N}]+)([\p{L}\p{N}]?)/gu;

function tellingWords(path: string): string {
  const parts = path.split("/");
  const file = parts.at(-1) ?? "";
  const folder = parts.at(-2) ?? "";
  // SvelteKit starts the names of its routes' files with a plus.
  const stem = file.replace(/^\+/, "").replace(/\..*$/, "");
  if (stem === "index") return folder || stem;
  return ROUTER_FILES.includes(stem) ? `${folder} ${stem}` : stem;
}

/** The name of a component that has none but its file's: `order-row.vue` is `OrderRow`, `orders/page.tsx` is `OrdersPage`. */
export function componentOfFile(path: string): string | undefined {
  return tellingWords(path).replace(WORD_START, (_match, first: string) => first.toUpperCase()) || undefined;
}
