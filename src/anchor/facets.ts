import type { Entry, Page } from "./page.ts";
import { gather, MAX_WORDS, mix, TOKEN_RANGE } from "./tokens.ts";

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
  /** Its position among so many siblings, and that of its parent and grandparent. */
  "slot",
  "path",
  /** Which of how many it is, among elements with the same text and names, and among those of its kind. */
  "twinRank",
  "kindRank",
  /** Its tag and classes, under those of its parent and grandparent. The items of a list share it. */
  "kind",
] as const;

export type Facet = (typeof FACETS)[number];
export type Facets = Record<Facet, number[]>;

const MAX_INSIDE = 12;

function repeats({ parent, position, tag, facets }: Entry): boolean {
  const alike = (other: Entry) => other.tag === tag && other.facets.classes[0] === facets.classes[0];
  return (parent?.children.slice(Math.max(position - 2, 0), position + 3).filter(alike).length ?? 0) > 2;
}

/** Fills in the facets that depend on other elements. Each takes bounded work, so the whole is linear. */
export function addFacets({ entries, runs }: Page) {
  // Sums make the text of any element, with or without a part of it, one subtraction, whatever its order.
  const sums = [0];
  let total = 0;
  for (const { token } of runs) {
    total += token;
    sums.push(total);
  }
  const sum = ({ start, end }: Entry) => (sums[end] ?? 0) - (sums[start] ?? 0);
  const tokens = (from: number, to: number) => runs.slice(Math.max(from, 0), to).map(({ token }) => token);
  const all = [...entries.values()];

  for (const entry of all.toReversed()) {
    const { facets, start, end, children } = entry;
    facets.text = end > start ? [sum(entry) % TOKEN_RANGE] : [];
    facets.words = [];
    for (const run of runs.slice(start, Math.min(end, start + MAX_WORDS))) gather(facets.words, run.words, MAX_WORDS);
    facets.inside = [];
    for (const { facets: child } of children.slice(0, 3)) {
      for (const part of [child.names, child.tag, child.classes]) gather(facets.inside, part, MAX_INSIDE);
    }
    for (const child of children.slice(0, 3)) gather(facets.inside, child.facets.inside, MAX_INSIDE);
    facets.before = tokens(start - 1, start);
    facets.after = tokens(end, end + 1);
    facets.near = gather([], [...tokens(start - 3, start), ...tokens(end, end + 3)], 6);
  }

  const larger = new Map<Entry | undefined, Entry | undefined>();
  const content = (side: number, entry?: Entry) =>
    entry ? mix(side, ...entry.facets.tag, ...entry.facets.text, ...entry.facets.names) : side;
  let heading: number[] = [];
  for (const entry of all) {
    const { facets, parent, position } = entry;
    const above = parent?.facets;
    larger.set(entry, parent && sum(parent) === sum(entry) ? larger.get(parent) : parent);
    facets.around = [];
    for (let inner = entry, outer = larger.get(inner); outer && facets.around.length < 3; outer = larger.get(inner)) {
      facets.around.push((sum(outer) - sum(inner)) % TOKEN_RANGE);
      inner = outer;
    }
    const isHeading = /^(h\d|legend|caption)$/.test(entry.tag);
    facets.heading = heading.filter((token) => token !== facets.text[0]);
    if (isHeading) heading = facets.text;
    const isItem = entry.end - entry.start > 1 && repeats(entry);
    facets.item = isItem
      ? gather([], tokens(entry.start, Math.min(entry.end, entry.start + 6)), 6)
      : (above?.item ?? []);
    facets.above = [];
    for (const ancestor of [above, parent?.parent?.facets]) {
      if (ancestor) gather(gather(facets.above, ancestor.tag, 10), ancestor.classes, 10);
    }
    facets.section = above?.names.length ? above.names.slice(0, 1) : (above?.section ?? []);
    facets.siblings = [content(1, parent?.children[position - 1]), content(2, parent?.children[position + 1])];
    const slot = mix(...facets.tag, position, parent?.children.length ?? 0);
    facets.slot = [slot, ...(above?.slot.slice(0, 2) ?? []).map((outer) => mix(slot, outer))];
    facets.path = [mix(...(above?.path ?? []), ...facets.tag, position)];
    facets.kind = [mix(...facets.tag, ...facets.classes, ...facets.above)];
  }
  addRanks(all, "twinRank", ({ tag, text, names }) => mix(...tag, ...text, ...names));
  addRanks(all, "kindRank", ({ kind }) => mix(...kind));
}

// A removal changes the count, so the twin that moves up does not inherit the rank.
function addRanks(all: Entry[], facet: Facet, groupOf: (facets: Facets) => number) {
  const counts = new Map<number, number>();
  const ranked = all.map(({ facets }) => {
    const group = groupOf(facets);
    const rank = counts.get(group) ?? 0;
    counts.set(group, rank + 1);
    return { facets, group, rank };
  });
  for (const { facets, group, rank } of ranked) facets[facet] = [mix(group, rank, counts.get(group) ?? 0)];
}
