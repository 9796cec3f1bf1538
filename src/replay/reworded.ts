import type { Anchor } from "../review/anchor.ts";
import type { StepIdentity } from "../review/context.ts";

/** Outside a list, the words around a step without those of an element that the fix may have reworded. */
export function withoutWordsOf(anchor: Anchor | undefined, identity: StepIdentity): StepIdentity {
  const quote = anchor?.quote?.exact;
  if (!quote || identity.rows) return identity;
  return { ...identity, words: identity.words.filter((word) => !quote.includes(word)) };
}
