/** The ways in which two elements can be alike. Fingerprints store them in this order. */
export const FACETS = [
  "tag",
  "text",
  "words",
  "names",
  "traits",
  "classes",
  /** Tags, classes and names of its descendants. */
  "inside",
  /** The run of text just before it, the one just after, and the three on either side. */
  "before",
  "after",
  "near",
  /** The text that each of the next three larger ancestors adds: the rest of its cell, row and table. */
  "around",
  "heading",
  /** The first texts of the row or card that it is in, where that is one of several. */
  "item",
  /** Tags and classes of its parent and grandparent. */
  "above",
  /** The name of the nearest ancestor that has one. */
  "section",
  "siblings",
  /** Its position and its number of siblings, and the same for its parent and grandparent. */
  "slot",
  "path",
  /** Its rank, such as second of five, among elements with the same text and names, and among those of its kind. */
  "twinRank",
  "kindRank",
  /** Its tag and classes, under those of its parent and grandparent. The items of a list share it. */
  "kind",
] as const;

export type Facet = (typeof FACETS)[number];
export type Facets = Record<Facet, number[]>;

/** A record with a value for each facet. */
export function byFacet<Value>(valueFor: (facet: Facet, at: number) => Value): Record<Facet, Value> {
  const values = {} as Record<Facet, Value>;
  FACETS.forEach((facet, at) => {
    values[facet] = valueFor(facet, at);
  });
  return values;
}
