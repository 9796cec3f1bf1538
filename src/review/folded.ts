/** Those of Latin, Greek and Cyrillic letters. In other scripts a mark makes another word. */
const ACCENTS = /[\u0300-\u036f]/g;
/** What has no accent to take off, and is typed otherwise on most keyboards. */
const SPELLINGS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
};
const SPELLED_OTHERWISE = new RegExp(`[${Object.keys(SPELLINGS).join("")}]`, "g");
const NUMBERED = /(?:\bcomment\s*#?|#)\s*(\d+)\b/g;

/** Text without case or accents, in which "Comment 19" reads "#19". */
export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(SPELLED_OTHERWISE, (letter) => SPELLINGS[letter] ?? letter)
    .replace(NUMBERED, "#$1");
}
