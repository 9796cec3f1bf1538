import { FACETS } from "./facets.ts";
import { boxOf, type Fingerprint, holdersOf, SIGNATURE, signatureOf } from "./fingerprint.ts";
import type { Entry, Page } from "./page.ts";

const WORDED = /^(text|words|names|before|after|near|around|heading|siblings)$/;
const TEXT = FACETS.indexOf("text");

const ratio = (a = 0, b = 0) => (Math.min(a, b) + 1) / (Math.max(a, b) + 1);

/** Whether most of the page's own wording is gone. Brand names and numbers survive a translation. */
export function isTranslated(page: Page, { wording }: Fingerprint): boolean {
  const kept = (token: number) => holdersOf(page, TEXT, token).length || page.runs.some((run) => run.token === token);
  return wording.length > 2 && wording.filter(kept).length <= wording.length * 0.3;
}

/**
 * Gives a function that measures a candidate against a fingerprint. Its numbers are from 0 to 1, in the order of
 * `WEIGHTS`: for each facet what is shared, what differs and how rare the shared part is; then how well a known
 * look-alike explains the candidate; then the rest.
 */
export function measurer(page: Page, print: Fingerprint, translated: boolean) {
  const own = signatureOf(print.facets);
  const [x = 0, y = 0, width, height, viewport] = print.box;
  const counts = FACETS.map((facet, at) => print.facets[facet].map((token) => holdersOf(page, at, token).length));

  return ({ facets, element }: Entry): number[] => {
    const evidence: number[] = [];
    const same: Record<string, number> = {};
    FACETS.forEach((facet, at) => {
      const [then, now] = [print.facets[facet], facets[facet]];
      let [common, rare] = [0, 0];
      then.forEach((token, index) => {
        if (!now.includes(token)) return;
        common++;
        rare = Math.max(rare, 1 / Math.max(counts[at]?.[index] ?? 1, print.shared[at] ?? 1, 1));
      });
      const size = (then.length + now.length) / 2;
      same[facet] = size && common / size;
      evidence.push(same[facet], size && !(translated && WORDED.test(facet)) ? 1 - same[facet] : 0, rare);
    });

    const signature = signatureOf(facets);
    const taken = SIGNATURE.map(() => 0);
    let lead = 0;
    let untouched = 0;
    for (const rival of print.rivals) {
      let [theirs, ours, equal] = [0, 0, 0];
      signature.forEach((part, at) => {
        if (part === rival[at]) equal++;
        if (rival[at] === own[at]) return;
        if (part === own[at]) ours++;
        else if (part && part === rival[at]) {
          theirs++;
          taken[at] = 1;
        }
      });
      lead = Math.max(lead, theirs - ours);
      if (theirs && equal >= SIGNATURE.length - 1) untouched = Math.max(untouched, theirs > ours ? 1 : 0.5);
    }

    const [nowX = 0, nowY = 0, nowWidth, nowHeight, nowViewport] = boxOf(page, element);
    const comparable = viewport === nowViewport && width && nowWidth;
    const { text = 0, before = 0, after = 0, tag = 0, slot = 0, near = 0, around = 0, words = 0, names = 0 } = same;
    const repeated = (print.shared.at(-1) ?? 0) > 2;
    const content = Math.max(text, words, names);
    evidence.push(
      ...taken,
      Math.min(lead, 4) / 4,
      +(lead > 0),
      untouched,
      comparable ? 1 - ratio(width, nowWidth) * ratio(height, nowHeight) : 0.4,
      comparable ? 1 - 200 / (200 + Math.hypot(x - nowX, y - nowY)) : 0.4,
      +(!width !== !nowWidth),
      +(!own[0] !== !signature[0]),
      // Between the same two texts: the mark of a rewording.
      before * after * tag,
      // One of a list, in the same place, with other words in and around it: the list shows other data.
      repeated && !translated ? (1 - content) * (1 - Math.min(before, after)) * (1 - near) * +!around : 0,
      translated ? slot * (same.path ?? 0) : 0,
      text * tag,
      1,
    );
    return evidence;
  };
}
