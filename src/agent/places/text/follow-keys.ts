import { type SearchHit, searchLines } from "../../../git/search.ts";
import { readSourceFile } from "../../../git/source-file.ts";
import { linesOf } from "../excerpt.ts";
import type { TagTrail } from "../trail.ts";
import { CODE_EXTENSIONS, closeness, likeliest, type TextCandidate } from "./candidates.ts";
import { asksFor, isCatalogue, keyOfMessage } from "./catalogue.ts";

/** Code may name a key from a namespace on, so only this many of its last parts are searched for. */
const SEARCHED_KEY_PARTS = 2;
/** A line that asks for a key no more surely than this has only a bare word of it. */
const MAX_BARE_WORD_STRENGTH = 0.5;
const BARE_WORD_IN_OWN_TAG_WEIGHT = 1.5;
/** What a message scores when no line is found to ask for it. */
const MIN_USE_SCORE = 0.35;
/** A key is often named after the feature whose files are on the trail. */
const PART_IN_PATHS = { minChars: 3, bonus: 0.1, maxCounted: 2 };

const searchedParts = (key: string[] = []) => key.slice(-SEARCHED_KEY_PARTS);

function scoreOfUse(hit: SearchHit, key: string[], trail: TagTrail): number {
  const strength = asksFor(hit, key);
  if (strength > MAX_BARE_WORD_STRENGTH) return strength * closeness(hit, trail);
  // A bare word counts only in the element's own tag, from which a library may work the key out.
  return trail.tagAround(hit.path, hit.line) === 0 ? strength * BARE_WORD_IN_OWN_TAG_WEIGHT : 0;
}

function bestUse(hits: SearchHit[], key: string[], trail: TagTrail): { use?: SearchHit; score: number } {
  let best: { use?: SearchHit; score: number } = { score: 0 };
  const parts = searchedParts(key);
  for (const hit of hits) {
    if (!parts.some((part) => hit.text.includes(part))) continue;
    const score = scoreOfUse(hit, key, trail);
    if (score > best.score) best = { use: hit, score };
  }
  return best;
}

function nameBonus(key: string[], trail: TagTrail): number {
  const paths = trail.paths.join().toLowerCase();
  const named = key.filter((part) => part.length >= PART_IN_PATHS.minChars && paths.includes(part.toLowerCase()));
  return PART_IN_PATHS.bonus * Math.min(named.length, PART_IN_PATHS.maxCounted);
}

/**
 * Catalogues hold the same words under several keys, and the right one is the key that is asked for nearest the element.
 * This sets each message's `key` and `use`, and raises its `score` by how near that use is.
 */
export async function followKeys(root: string, messages: TextCandidate[], trail: TagTrail): Promise<void> {
  for (const path of new Set(messages.map((message) => message.path))) {
    const lines = linesOf((await readSourceFile(root, path)) ?? "");
    for (const message of messages) {
      if (message.path === path) message.key = keyOfMessage(lines, message.line, message.at);
    }
  }
  const terms = new Set(messages.flatMap(({ key }) => searchedParts(key)));
  const hits = await searchLines(root, [...terms], { extensions: CODE_EXTENSIONS });
  const inCode = likeliest(hits, trail, messages[0]?.key?.join(".") ?? "").filter(({ path }) => !isCatalogue(path));
  for (const message of messages) {
    const { key = [] } = message;
    const { use, score } = bestUse(inCode, key, trail);
    const keyScore = Math.max(score, MIN_USE_SCORE) + nameBonus(key, trail);
    message.use = use;
    message.score = Math.max(message.score, message.likeness * keyScore);
  }
}
