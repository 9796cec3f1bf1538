import type { Anchor } from "../review/anchor.ts";
import { writeFingerprint } from "./fingerprint.ts";
import { pageOf } from "./page.ts";
import { describeBriefly, fileOf, mark, withoutBlanks } from "./rungs.ts";
import { parentOf } from "./tree.ts";

const MAX_USES = 3;

function usesOf(element: Element): Anchor["usedAt"] {
  const files = [fileOf(mark(element, "src"))];
  const uses = [];
  for (let at = parentOf(element); at && uses.length < MAX_USES; at = parentOf(at)) {
    const source = mark(at, "src");
    // An HTML page is only where the whole app is mounted.
    if (!source || files.includes(fileOf(source)) || (files[0] && /\.html?:/.test(source))) continue;
    files.push(fileOf(source));
    uses.push(withoutBlanks({ source, component: mark(at, "name") }));
  }
  return uses.length ? uses : undefined;
}

/**
 * Describes an element as plain JSON, so that `locateAnchor` can find it after the page has changed.
 *
 * @example
 * const anchor = describeElement(document.querySelector("h1"));
 */
export function describeElement(element: Element): Anchor {
  let outermost = element;
  for (let at = parentOf(element); at; at = parentOf(at)) outermost = at;
  const page = pageOf(outermost.ownerDocument);
  const entry = page.entries.get(element);
  return withoutBlanks({
    ...describeBriefly(element),
    usedAt: usesOf(element),
    fingerprint: entry && writeFingerprint(page, entry),
  });
}
