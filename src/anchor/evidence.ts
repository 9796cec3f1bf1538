import { FACETS } from "./facets.ts";
import { boxOf, briefly, type Fingerprint, holdersOf, SIGNATURE, signatureOf } from "./fingerprint.ts";
import { strangersBeside } from "./other-item.ts";
import type { Entry, Page } from "./page.ts";

const WORDED = /^(text|words|names|before|after|near|around|heading|item|siblings|twinRank)$/;
const TEXT = FACETS.indexOf("text");
const KIND = FACETS.indexOf("kind");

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

  const repeated = (print.shared[KIND] ?? 0) > 2 && !translated;

  return (entry: Entry): number[] => {
    const { facets, element } = entry;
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
    const { siblings = 0, path = 0, kindRank = 0 } = same;
    const content = Math.max(text, words, names);
    const wasThere = !text && !!signature[0] && (!!taken[0] || print.texts.includes(briefly(facets.text)));
    // Words that the page did not have, in the same sort of element: all that a rewording is sure to leave.
    const fresh = own[0] && signature[0] && !text && !wasThere && !translated ? tag : 0;
    const distance = (pixels: number, half: number) => (comparable ? 1 - half / (half + Math.abs(pixels)) : 0.4);
    const against = [
      ...taken,
      Math.min(lead, 4) / 4,
      +(lead > 0),
      untouched,
      +wasThere,
      comparable ? 1 - ratio(height, nowHeight) : 0.2,
      // Other words have another width.
      fresh ? 0 : comparable ? 1 - ratio(width, nowWidth) : 0.2,
      distance(x - nowX, 100),
      distance(y - nowY, 200),
      +(!width !== !nowWidth),
      +(!own[0] !== !signature[0]),
      // One of a list, in the same place, with other words in and around it: the list shows other data.
      repeated ? (1 - content) * (1 - Math.min(before, after)) * (1 - near) : 0,
      repeated && own[0] && !text ? strangersBeside(page, print, entry) ** 2 : 0,
      // A new wrapper inside or around the element has its text too.
      text * (1 - tag),
    ];
    const inFavour = [
      before * after * tag,
      translated ? slot * path : 0,
      text * tag,
      ...[Math.max(before, after), near, siblings, slot, around, kindRank].map((likeness) => fresh * likeness),
    ];
    evidence.push(...against, ...inFavour, fresh, 1);
    return evidence;
  };
}
