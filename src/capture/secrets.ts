import { isPrivate } from "../anchor/private.ts";
import { tidy } from "../anchor/text.ts";
import { innerRoot } from "../anchor/tree.ts";
import type { Recorder } from "./recorder.ts";

/** Anything shorter would blank parts of ordinary words and numbers. */
const MIN_SECRET_CHARS = 4;
const MAX_SECRETS = 200;

function* privateValues(root: ParentNode): Generator<string> {
  for (const element of root.querySelectorAll("*")) {
    if (element.hasAttribute("data-maple-private")) {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) yield tidy(texts.currentNode.nodeValue ?? "");
    }
    const { value } = element as HTMLInputElement;
    if (typeof value === "string" && value && isPrivate(element)) yield value;
    const inner = innerRoot(element);
    if (inner) yield* privateValues(inner);
  }
}

/** What private fields and elements hold or held, longest first, since an app may log it or put it in an address. */
export function secretsOnPage({ acts }: Recorder): string[] {
  const typed = acts.flatMap(({ secret, value }) => (secret && typeof value === "string" ? value : []));
  return [...new Set([...typed, ...privateValues(document)])]
    .filter((secret) => secret.length >= MIN_SECRET_CHARS)
    .slice(0, MAX_SECRETS)
    .sort((a, b) => b.length - a.length);
}
