import type { Anchor } from "../review/anchor.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { indexInSlices, pageOf } from "./page.ts";
import { learnSecrets } from "./private.ts";
import { describeBriefly, withoutBlanks } from "./rungs.ts";
import { writeFingerprint } from "./stored-fingerprint.ts";
import { parentOf } from "./tree.ts";
import { describeUses } from "./uses/choose.ts";

/**
 * Describes an element as plain JSON, so that `locateAnchor` can find it after the page has changed.
 *
 * @example
 * const anchor = describeElement(document.querySelector("h1"));
 */
export function describeElement(element: Element): Anchor {
  return describeHolder(element, []);
}

/** Describes an element that holds a region, together with the rows that the region's members are in. */
export function describeHolder(element: Element, members: Element[]): Anchor {
  let outermost = element;
  for (let at = parentOf(element); at; at = parentOf(at)) outermost = at;
  const page = pageOf(outermost.ownerDocument);
  const entry = page.entries.get(element);
  return withoutBlanks({
    ...describeBriefly(element),
    ...describeUses(element),
    fingerprint: entry && writeFingerprint(fingerprintOf(page, entry, members)),
  });
}

/**
 * Indexes the page in short tasks, so that `describeElement` has little left to do. Call it while the reviewer aims.
 * Calling it again is cheap while the page is unchanged.
 */
export async function prepareToDescribe(signal?: AbortSignal): Promise<void> {
  // An index is good only for the secrets that were known when it was made.
  learnSecrets();
  await indexInSlices(document, signal);
}
