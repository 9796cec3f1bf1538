import type { Facet, Facets } from "./facets.ts";
import type { PageEntry, PageIndex, TextRun } from "./page-index.ts";
import { addDistinct, MAX_WORDS, mix, TOKEN_RANGE } from "./tokens.ts";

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

const tokensOf = (runs: TextRun[], from: number, to: number) =>
  runs.slice(Math.max(from, 0), to).map(({ token }) => token);

/** Whether at least two of the four nearest siblings have the same tag and first class. */
function isOneOfSeveral({ parent, position, tag, facets }: PageEntry): boolean {
  const nearest = parent?.children.slice(Math.max(position - 2, 0), position + 3) ?? [];
  return nearest.filter((other) => other.tag === tag && other.facets.classes[0] === facets.classes[0]).length > 2;
}

function siblingToken(side: number, sibling?: PageEntry): number {
  return sibling ? mix(side, ...sibling.facets.tag, ...sibling.facets.text, ...sibling.facets.names) : side;
}

/** Goes through the page backwards, because an element's facets need those of its children. */
function addContentFacets(entries: PageEntry[], runs: TextRun[], textSum: TextSum) {
  for (const entry of entries.toReversed()) {
    const { facets, start, end } = entry;
    facets.text = end > start ? [textSum(entry) % TOKEN_RANGE] : [];
    facets.words = [];
    for (const run of runs.slice(start, Math.min(end, start + MAX_WORDS))) {
      addDistinct(facets.words, run.words, MAX_WORDS);
    }
    facets.inside = [];
    const firstChildren = entry.children.slice(0, INSIDE_CHILDREN);
    for (const { facets: child } of firstChildren) {
      for (const part of [child.names, child.tag, child.classes]) addDistinct(facets.inside, part, MAX_INSIDE);
    }
    for (const child of firstChildren) addDistinct(facets.inside, child.facets.inside, MAX_INSIDE);
    facets.before = tokensOf(runs, start - 1, start);
    facets.after = tokensOf(runs, end, end + 1);
    const near = [
      ...tokensOf(runs, start - NEAR_RUNS_EACH_SIDE, start),
      ...tokensOf(runs, end, end + NEAR_RUNS_EACH_SIDE),
    ];
    facets.near = addDistinct([], near, 2 * NEAR_RUNS_EACH_SIDE);
  }
}

function addSurroundingText(entries: PageEntry[], runs: TextRun[], textSum: TextSum) {
  /** For each entry, its nearest ancestor that has more text than it does. */
  const larger = new Map<PageEntry, PageEntry | undefined>();
  let lastHeading: number[] = [];
  for (const entry of entries) {
    const { facets, parent, start, end } = entry;
    larger.set(entry, parent && textSum(parent) === textSum(entry) ? larger.get(parent) : parent);
    facets.around = [];
    let inner = entry;
    while (facets.around.length < MAX_AROUND) {
      const outer = larger.get(inner);
      if (!outer) break;
      facets.around.push((textSum(outer) - textSum(inner)) % TOKEN_RANGE);
      inner = outer;
    }
    facets.heading = lastHeading.filter((token) => token !== facets.text[0]);
    if (HEADING_TAG.test(entry.tag)) lastHeading = facets.text;
    const isItem = end - start > 1 && isOneOfSeveral(entry);
    facets.item = isItem
      ? addDistinct([], tokensOf(runs, start, Math.min(end, start + MAX_ITEM_RUNS)), MAX_ITEM_RUNS)
      : (parent?.facets.item ?? []);
  }
}

function addStructure(entries: PageEntry[]) {
  for (const { facets, parent, position } of entries) {
    const above = parent?.facets;
    facets.above = [];
    for (const ancestor of [above, parent?.parent?.facets]) {
      if (!ancestor) continue;
      addDistinct(facets.above, ancestor.tag, MAX_ABOVE);
      addDistinct(facets.above, ancestor.classes, MAX_ABOVE);
    }
    facets.section = above?.names.length ? above.names.slice(0, 1) : (above?.section ?? []);
    facets.siblings = [
      siblingToken(PREVIOUS_SIDE, parent?.children[position - 1]),
      siblingToken(NEXT_SIDE, parent?.children[position + 1]),
    ];
    const slot = mix(...facets.tag, position, parent?.children.length ?? 0);
    facets.slot = [slot, ...(above?.slot.slice(0, 2) ?? []).map((outer) => mix(slot, outer))];
    facets.path = [mix(...(above?.path ?? []), ...facets.tag, position)];
    facets.kind = [mix(...facets.tag, ...facets.classes, ...facets.above)];
  }
}

// The size of the group is part of the token. When an element is removed, the one that moves up does not get its rank.
function addRanks(entries: PageEntry[], facet: Facet, groupOf: (facets: Facets) => number) {
  const counts = new Map<number, number>();
  const ranked = entries.map(({ facets }) => {
    const group = groupOf(facets);
    const rank = counts.get(group) ?? 0;
    counts.set(group, rank + 1);
    return { facets, group, rank };
  });
  for (const { facets, group, rank } of ranked) facets[facet] = [mix(group, rank, counts.get(group) ?? 0)];
}

/** Fills in the facets that depend on other elements. Each takes bounded work, so the whole is linear. */
export function addFacets(page: PageIndex) {
  const entries = [...page.entries.values()];
  const textSum = textSums(page.runs);
  addContentFacets(entries, page.runs, textSum);
  addSurroundingText(entries, page.runs, textSum);
  addStructure(entries);
  addRanks(entries, "twinRank", ({ tag, text, names }) => mix(...tag, ...text, ...names));
  addRanks(entries, "kindRank", ({ kind }) => mix(...kind));
}
