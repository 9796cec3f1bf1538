// Routers give every folder a file of the same name, so the folder says more.
const ROUTER_FILE = /^(page|layout|route|template|loading|error)$/;

/** The name of a component that has none but its file's: `order-row.vue` is `OrderRow`, `orders/page.tsx` is `OrdersPage`. */
export function componentOfFile(path: string): string | undefined {
  const [file = "", folder = ""] = path.split("/").reverse();
  const stem = file.replace(/^\+|\..*$/g, "");
  const words = stem === "index" ? folder || stem : ROUTER_FILE.test(stem) ? `${folder} ${stem}` : stem;
  return words.replace(/(?:^|[^\p{L}\p{N}]+)([\p{L}\p{N}]?)/gu, (_, first: string) => first.toUpperCase()) || undefined;
}
