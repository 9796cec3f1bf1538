import { byFacet, type Facet } from "./facets.ts";
import type { CandidateFeatures, FacetFeatures } from "./features.ts";
import { type Fingerprint, MIN_LIST_ITEMS, type PageBox, pageBoxOf, shortTextOf } from "./fingerprint.ts";
import { strangersBeside } from "./other-item.ts";
import { holdersOf, type PageEntry, type PageIndex } from "./page-index.ts";
import { type ElementSignature, SIGNATURE_PARTS, signatureOf } from "./signature.ts";

/** A translation changes these facets, so on a translated page a difference in them is no evidence. */
const MADE_OF_WORDS = new Set<Facet>([
  "text",
  "words",
  "names",
  "before",
  "after",
  "near",
  "around",
  "heading",
  "item",
  "siblings",
  "twinRank",
]);
const MIN_WORDING = 3;
/** Brand names and numbers survive a translation, so this share of the wording may be left. */
const MAX_SHARE_UNTRANSLATED = 0.3;
const MAX_RIVAL_LEAD = 4;
/** A move by this many pixels counts as 0.5. */
const HALF_MOVE_ACROSS_PX = 100;
const HALF_MOVE_DOWN_PX = 200;
/** What is assumed when two boxes cannot be compared, because one is hidden or the viewport has another width. */
const UNKNOWN_BOX_CHANGE = { height: 0.2, width: 0.2, across: 0.4, down: 0.4 };

/** Whether most of the page's own wording is gone. */
export function isTranslated(page: PageIndex, { wording }: Fingerprint): boolean {
  if (wording.length < MIN_WORDING) return false;
  const isKept = (token: number) =>
    holdersOf(page, "text", token).length > 0 || page.runs.some((run) => run.token === token);
  return wording.filter(isKept).length <= wording.length * MAX_SHARE_UNTRANSLATED;
}

function compareBoxes(then: PageBox, now: PageBox) {
  if (then.viewportWidth !== now.viewportWidth || !then.width || !now.width) return UNKNOWN_BOX_CHANGE;
  const resized = (a: number, b: number) => 1 - (Math.min(a, b) + 1) / (Math.max(a, b) + 1);
  const moved = (pixels: number, half: number) => 1 - half / (half + Math.abs(pixels));
  return {
    height: resized(then.height, now.height),
    width: resized(then.width, now.width),
    across: moved(then.x - now.x, HALF_MOVE_ACROSS_PX),
    down: moved(then.y - now.y, HALF_MOVE_DOWN_PX),
  };
}

/** How well one of the element's known look-alikes explains the candidate. */
function compareRivals(candidate: ElementSignature, own: ElementSignature, rivals: Fingerprint["rivals"]) {
  const likeRival = { text: 0, look: 0, before: 0, after: 0, cell: 0, row: 0, heading: 0 };
  let lead = 0;
  let unchanged = 0;
  for (const rival of rivals) {
    let equal = 0;
    let forRival = 0;
    let forElement = 0;
    for (const part of SIGNATURE_PARTS) {
      const value = candidate[part];
      const rivalValue = rival[part];
      const ownValue = own[part];
      if (value === rivalValue) equal++;
      if (rivalValue === ownValue) continue;
      if (value === ownValue) forElement++;
      else if (value && value === rivalValue) {
        forRival++;
        likeRival[part] = 1;
      }
    }
    lead = Math.max(lead, forRival - forElement);
    if (forRival && equal >= SIGNATURE_PARTS.length - 1) {
      unchanged = Math.max(unchanged, forRival > forElement ? 1 : 0.5);
    }
  }
  return { likeRival, lead, unchanged };
}

/** Gives a function that measures a candidate against a fingerprint. Each of its numbers is from 0 to 1. */
export function measurer(page: PageIndex, fingerprint: Fingerprint, translated: boolean) {
  const own = signatureOf(fingerprint.facets);
  const hadText = own.text !== 0;
  const inList = fingerprint.shared.kind >= MIN_LIST_ITEMS && !translated;

  function compareFacet(facet: Facet, entry: PageEntry): FacetFeatures {
    const then = fingerprint.facets[facet];
    const now = entry.facets[facet];
    const size = (then.length + now.length) / 2;
    if (!size) return { same: 0, different: 0, rare: 0 };
    let common = 0;
    let rare = 0;
    for (const token of then) {
      if (!now.includes(token)) continue;
      common++;
      rare = Math.max(rare, 1 / Math.max(holdersOf(page, facet, token).length, fingerprint.shared[facet], 1));
    }
    const same = common / size;
    return { same, different: translated && MADE_OF_WORDS.has(facet) ? 0 : 1 - same, rare };
  }

  return (entry: PageEntry): CandidateFeatures => {
    const facets = byFacet((facet) => compareFacet(facet, entry));
    const same = (facet: Facet) => facets[facet].same;
    const signature = signatureOf(entry.facets);
    const rivals = compareRivals(signature, own, fingerprint.rivals);
    const box = pageBoxOf(page, entry.element);
    const boxChange = compareBoxes(fingerprint.box, box);

    const hasText = signature.text !== 0;
    const textDiffers = same("text") === 0;
    const isKnownText = rivals.likeRival.text === 1 || fingerprint.texts.includes(shortTextOf(entry.facets));
    const textWasElsewhere = hasText && textDiffers && isKnownText;
    const reworded = hadText && hasText && textDiffers && !isKnownText && !translated ? same("tag") : 0;
    const sameContent = Math.max(same("text"), same("words"), same("names"));
    const sameOnBothSides = Math.min(same("before"), same("after"));
    return Object.assign(facets, {
      likeRival: rivals.likeRival,
      against: {
        rivalLead: Math.min(rivals.lead, MAX_RIVAL_LEAD) / MAX_RIVAL_LEAD,
        rivalLeads: Number(rivals.lead > 0),
        rivalUnchanged: rivals.unchanged,
        textWasElsewhere: Number(textWasElsewhere),
        heightChanged: boxChange.height,
        // Other words have another width, so a rewording is not held against the candidate twice.
        widthChanged: reworded ? 0 : boxChange.width,
        movedAcross: boxChange.across,
        movedDown: boxChange.down,
        shownOrHidden: Number((fingerprint.box.width === 0) !== (box.width === 0)),
        gainedOrLostText: Number(hadText !== hasText),
        otherListData: inList ? (1 - sameContent) * (1 - sameOnBothSides) * (1 - same("near")) : 0,
        unknownNeighbours: inList && hadText && textDiffers ? strangersBeside(page, fingerprint, entry) ** 2 : 0,
        textInOtherTag: same("text") * (1 - same("tag")),
      },
      inFavour: {
        sameNeighboursAndTag: same("before") * same("after") * same("tag"),
        translatedInPlace: translated ? same("slot") * same("path") : 0,
        sameTextAndTag: same("text") * same("tag"),
        rewordedWithNeighbour: reworded * Math.max(same("before"), same("after")),
        rewordedWithNear: reworded * same("near"),
        rewordedWithSiblings: reworded * same("siblings"),
        rewordedWithSlot: reworded * same("slot"),
        rewordedWithAround: reworded * same("around"),
        rewordedWithKindRank: reworded * same("kindRank"),
      },
      eitherWay: { reworded, baseline: 1 },
    });
  };
}
