import { shorten } from "../shorten.ts";
import type { SuggestionCheck } from "./schema.ts";

const MAX_MISSES = 8;
const MAX_VALUE_CHARS = 120;

/** A check as a resolve records it. It has to fit in a ledger that is edited in place. */
export function forRecord({ met, misses }: SuggestionCheck): SuggestionCheck {
  const kept = misses.slice(0, MAX_MISSES).map((miss) => ({
    ...miss,
    wanted: shorten(miss.wanted, MAX_VALUE_CHARS),
    now: shorten(miss.now, MAX_VALUE_CHARS),
  }));
  const more = misses.length - kept.length;
  return { met, misses: kept, ...(more > 0 && { more }) };
}
