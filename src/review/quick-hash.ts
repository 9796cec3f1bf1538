const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x1000193;

/**
 * Tells texts apart in up to seven characters: FNV-1a, 32 bits, in base 36. It is no secure hash. Loading node:crypto
 * would take a tenth of the Stop hook's time, and Web Crypto is too slow for every line of a file.
 */
export function quickHash(text: string, start = FNV_OFFSET_BASIS): string {
  let hash = start;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return (hash >>> 0).toString(36);
}

/** Twice as long, for a file's name or a text that must not be taken for another. */
export const wideHash = (text: string) => `${quickHash(text)}-${quickHash(text, text.length)}`;
