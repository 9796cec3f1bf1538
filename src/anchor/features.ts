import { FACETS, type Facet } from "./facets.ts";
import { SIGNATURE_PARTS, type SignaturePart } from "./signature.ts";

/** For each facet: the share of tokens in common, the share that differs, and how rare the rarest common one is. */
const FACET_MEASURES = ["same", "different", "rare"] as const;

const AGAINST = [
  /** By how many parts of its signature the candidate is closer to a known look-alike, and whether it is at all. */
  "rivalLead",
  "rivalLeads",
  /** The candidate has a look-alike's signature, in all parts or all but one. */
  "rivalUnchanged",
  /** The candidate's text was already on the page, in another element. */
  "textWasElsewhere",
  "heightChanged",
  "widthChanged",
  "movedAcross",
  "movedDown",
  "shownOrHidden",
  "gainedOrLostText",
  /** It is one of a list, with other words in and around it, so the list probably shows other data. */
  "otherListData",
  "unknownNeighbours",
  /** It has the text but another tag, as a new wrapper inside or around the element does. */
  "textInOtherTag",
] as const;

const IN_FAVOUR = [
  "sameNeighboursAndTag",
  "translatedInPlace",
  "sameTextAndTag",
  /** These are `reworded`, multiplied by how well one facet still agrees. */
  "rewordedWithNeighbour",
  "rewordedWithNear",
  "rewordedWithSiblings",
  "rewordedWithSlot",
  "rewordedWithAround",
  "rewordedWithKindRank",
] as const;

const EITHER_WAY = [
  /** It has the same tag, and words that the page did not have. */
  "reworded",
  /** This is always 1, so its weight sets the odds of a candidate about which nothing is known. */
  "baseline",
] as const;

export type FacetFeatures = Record<(typeof FACET_MEASURES)[number], number>;

/** A number for each feature of a candidate. It is the shape of both a candidate's evidence and the weights. */
export interface CandidateFeatures extends Record<Facet, FacetFeatures> {
  /** For each part of the signature, whether the candidate has a look-alike's value and not the element's own. */
  likeRival: Record<SignaturePart, number>;
  against: Record<(typeof AGAINST)[number], number>;
  inFavour: Record<(typeof IN_FAVOUR)[number], number>;
  eitherWay: Record<(typeof EITHER_WAY)[number], number>;
}

const inGroup = (group: keyof CandidateFeatures, names: readonly string[]) => names.map((name) => ({ group, name }));

/** Every feature, in the order of a vector. */
export const FEATURES = [
  ...FACETS.flatMap((facet) => inGroup(facet, FACET_MEASURES)),
  ...inGroup("likeRival", SIGNATURE_PARTS),
  ...inGroup("against", AGAINST),
  ...inGroup("inFavour", IN_FAVOUR),
  ...inGroup("eitherWay", EITHER_WAY),
];

export const toVector = (features: Record<keyof CandidateFeatures, Record<string, number>>) =>
  FEATURES.map(({ group, name }) => features[group][name] ?? 0);
