import type { Facet, Facets } from "./facets.ts";
import type { PageEntry, TextRun } from "./page-index.ts";
import { forEachSliced, type Sliced } from "./slices.ts";
import { addDistinct, MAX_WORDS, mix, mixInto, TOKEN_RANGE } from "./tokens.ts";

// Stored fingerprints were made with these limits, so a change to one needs a new version of the fingerprint.
const MAX_INSIDE = 12;
const INSIDE_CHILDREN = 3;
const NEAR_RUNS_EACH_SIDE = 3;
const MAX_AROUND = 3;
const MAX_ITEM_RUNS = 6;
const MAX_ABOVE = 10;
/** These are mixed into a sibling's token, so that the previous sibling never matches the next one. */
const PREVIOUS_SIDE = 1;
const NEXT_SIDE = 2;
const HEADING_TAG = /^(h\d|legend|caption)$/;

type TextSum = (entry: PageEntry) => number;

/** With running totals, the sum of any element's text tokens is one subtraction. A sum also ignores their order. */
function textSums(runs: TextRun[]): TextSum {
  const totals = [0];
  let total = 0;
  for (const { token } of runs) {
    total += token;
    totals.push(total);
  }
  return ({ start, end }) => (totals[end] ?? 0) - (totals[start] ?? 0);
}

/** Adds the distinct tokens of some runs to a list. Runs beyond either end of the page are passed over. */
function addRunTokens(list: number[], runs: TextRun[], from: number, count: number): number[] {
  for (let at = Math.max(from, 0); at < Math.min(from + count, runs.length); at++) {
    const { token } = runs[at] as TextRun;
    if (!list.includes(token)) list.push(token);
  }
  return list;
}

/** Whether at least two of the four nearest siblings have the same tag and first class. */
function isOneOfSeveral({ parent, position, tag, facets }: PageEntry): boolean {
  const nearest = parent?.children.slice(Math.max(position - 2, 0), position + 3) ?? [];
  return nearest.filter((other) => other.tag === tag && other.facets.classes[0] === facets.classes[0]).length > 2;
}

function siblingToken(side: number, sibling?: PageEntry): number {
  if (!sibling) return side;
  const { tag, text, names } = sibling.facets;
  return mixInto(mixInto(mixInto(mix(side), tag), text), names);
}

/** Needs the facets of the entry's children. */
function addContentFacets(entry: PageEntry, runs: TextRun[], textSum: TextSum) {
  const { facets, start, end } = entry;
  if (end > start) {
    facets.text = [textSum(entry) % TOKEN_RANGE];
    facets.words = [];
    for (const run of runs.slice(start, Math.min(end, start + MAX_WORDS))) {
      addDistinct(facets.words, run.words, MAX_WORDS);
    }
  }
  if (entry.children.length) {
    facets.inside = [];
    const firstChildren = entry.children.slice(0, INSIDE_CHILDREN);
    for (const { facets: child } of firstChildren) {
      for (const part of [child.names, child.tag, child.classes]) addDistinct(facets.inside, part, MAX_INSIDE);
    }
    for (const child of firstChildren) addDistinct(facets.inside, child.facets.inside, MAX_INSIDE);
  }
  facets.before = addRunTokens([], runs, start - 1, 1);
  facets.after = addRunTokens([], runs, end, 1);
  facets.near = addRunTokens([], runs, start - NEAR_RUNS_EACH_SIDE, NEAR_RUNS_EACH_SIDE);
  addRunTokens(facets.near, runs, end, NEAR_RUNS_EACH_SIDE);
}

/** Needs the facets of the entry's parent. */
function addSurroundingText(entry: PageEntry, runs: TextRun[], textSum: TextSum) {
  const { facets, parent, start, end } = entry;
  if (parent) {
    const added = textSum(parent) - textSum(entry);
    const outer = parent.facets.around;
    facets.around = added ? [added % TOKEN_RANGE, ...outer.slice(0, MAX_AROUND - 1)] : outer;
  }
  const isItem = end - start > 1 && isOneOfSeveral(entry);
  facets.item = isItem
    ? addRunTokens([], runs, start, Math.min(end - start, MAX_ITEM_RUNS))
    : (parent?.facets.item ?? []);
}

function ancestorTokens(parent?: PageEntry): number[] {
  const tokens: number[] = [];
  for (const ancestor of [parent, parent?.parent]) {
    if (ancestor) addDistinct(tokens, [...ancestor.facets.tag, ...ancestor.facets.classes], MAX_ABOVE);
  }
  return tokens;
}

/** Needs the facets of the entry's parent and of its previous sibling. */
function addStructure({ facets, parent, position }: PageEntry) {
  const above = parent?.facets;
  const previous = parent?.children[position - 1];
  const tag = facets.tag[0] as number;
  facets.above = previous?.facets.above ?? ancestorTokens(parent);
  facets.section = above?.names.length ? above.names.slice(0, 1) : (above?.section ?? []);
  facets.siblings = [siblingToken(PREVIOUS_SIDE, previous), siblingToken(NEXT_SIDE, parent?.children[position + 1])];
  const slot = mix(tag, position, parent?.children.length ?? 0);
  facets.slot = [slot];
  for (const outer of above?.slot.slice(0, 2) ?? []) facets.slot.push(mix(slot, outer));
  facets.path = [mixInto(mixInto(mix(), above?.path ?? []), [tag, position])];
  facets.kind = [mixInto(mixInto(mix(tag), facets.classes), facets.above)];
}

export const twinGroupOf = ({ tag, text, names }: Facets) => mixInto(mixInto(mixInto(mix(), tag), text), names);

// The size of the group is part of the token. When an element is removed, the one that moves up does not get its rank.
function* addRanks(entries: PageEntry[], facet: Facet, groupOf: (facets: Facets) => number): Sliced {
  const counts = new Map<number, number>();
  const ranked: { facets: Facets; group: number; rank: number }[] = [];
  yield* forEachSliced(entries, ({ facets }) => {
    const group = groupOf(facets);
    const rank = counts.get(group) ?? 0;
    counts.set(group, rank + 1);
    ranked.push({ facets, group, rank });
  });
  yield* forEachSliced(ranked, ({ facets, group, rank }) => {
    facets[facet] = [mix(group, rank, counts.get(group) ?? 0)];
  });
}

/**
 * Fills in the facets that depend on other elements. Each takes bounded work, so the whole is linear. Entries share
 * lists of tokens, so none may be changed afterwards.
 */
export function* addFacets(entries: PageEntry[], runs: TextRun[]): Sliced {
  const textSum = textSums(runs);
  yield* forEachSliced(entries.toReversed(), (entry) => addContentFacets(entry, runs, textSum));
  let lastHeading: number[] = [];
  yield* forEachSliced(entries, (entry) => {
    const { facets, tag } = entry;
    addSurroundingText(entry, runs, textSum);
    addStructure(entry);
    if (lastHeading[0] !== facets.text[0]) facets.heading = lastHeading;
    if (HEADING_TAG.test(tag)) lastHeading = facets.text;
  });
  yield* addRanks(entries, "twinRank", twinGroupOf);
  yield* addRanks(entries, "kindRank", ({ kind }) => mixInto(mix(), kind));
}
