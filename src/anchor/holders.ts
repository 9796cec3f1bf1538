import { FACETS } from "./facets.ts";
import type { PageEntry, PageIndex } from "./page-index.ts";
import { forEachSliced, type Sliced } from "./slices.ts";
import { TOKEN_RANGE } from "./tokens.ts";

const BUCKETS_PER_ENTRY = 8;
/** More than most elements have, so that the table seldom has to grow. */
const TOKENS_PER_ENTRY = 36;
/** A slot holds a token with its facet, the number of its entry, and where the bucket's previous slot is. */
const SLOT_SIZE = 3;

/**
 * A hash table of every token on the page, in flat arrays. A large page has millions and few are ever asked for, so a
 * list of the entries that have a token is made only for those.
 */
export function* indexHolders(entries: PageEntry[]): Sliced<PageIndex["holders"]> {
  const lastSlots = new Int32Array(entries.length * BUCKETS_PER_ENTRY);
  let slots = new Int32Array(entries.length * TOKENS_PER_ENTRY * SLOT_SIZE);
  // The first slot stays empty, so that 0 ends a chain.
  let free = SLOT_SIZE;
  let owner = 0;
  function add(key: number) {
    if (free === slots.length) {
      const full = slots;
      slots = new Int32Array(free * 2);
      slots.set(full);
    }
    const bucket = key % lastSlots.length;
    slots[free] = key;
    slots[free + 1] = owner;
    slots[free + 2] = lastSlots[bucket] as number;
    lastSlots[bucket] = free;
    free += SLOT_SIZE;
  }
  yield* forEachSliced(entries, ({ facets }) => {
    // The values are in the order of `FACETS`, and reading them by name takes several times as long.
    let offset = 0;
    for (const tokens of Object.values(facets)) {
      for (const token of tokens) add(offset + token);
      offset += TOKEN_RANGE;
    }
    owner++;
  });

  const lists = new Map<number, PageEntry[]>();
  return (facet, token) => {
    const key = FACETS.indexOf(facet) * TOKEN_RANGE + token;
    let list = lists.get(key);
    if (list) return list;
    list = [];
    for (let slot = lastSlots[key % lastSlots.length]; slot; slot = slots[slot + 2]) {
      if (slots[slot] === key) list.push(entries[slots[slot + 1] as number] as PageEntry);
    }
    lists.set(key, list.reverse());
    return list;
  };
}
