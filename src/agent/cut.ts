import { jsonTokens } from "./tokens.ts";

/** A field is dropped rather than cut to less than this, which holds an id or a time with its name. */
const MIN_FIELD_TOKENS = 50;
/** The cost of a text's ellipsis, or of an object's brackets, and the comma after either. */
const MARK_TOKENS = 5;
/** No text is cheaper than this, so there is no need to measure further into a long one. */
const MAX_CHARS_PER_TOKEN = 3;
const TRAILING_HIGH_SURROGATE = /[\uD800-\uDBFF]$/;

/** The longest start of a text that fits, never ending in half of a surrogate pair. */
export function startThatFits(text: string, room: number): string {
  const start = (length: number) => text.slice(0, length).replace(TRAILING_HIGH_SURROGATE, "");
  let fits = 0;
  let tooLong = Math.min(text.length, room * MAX_CHARS_PER_TOKEN) + 1;
  while (tooLong - fits > 1) {
    const middle = Math.floor((fits + tooLong) / 2);
    if (jsonTokens(start(middle)) <= room) fits = middle;
    else tooLong = middle;
  }
  return start(fits);
}

/** The small fields stay whole, and the large ones share what those leave. */
function cutFields(value: object, room: number): [string, unknown][] {
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .slice(0, Math.max(0, Math.floor(room / MIN_FIELD_TOKENS)));
  const smallestFirst = fields
    .map(([name, field]) => ({ name, field, tokens: jsonTokens(field) }))
    .sort((a, b) => a.tokens - b.tokens);
  const kept = new Map<string, unknown>();
  let left = room;
  for (const [index, { name, field }] of smallestFirst.entries()) {
    const share = Math.floor(left / (fields.length - index));
    const nameTokens = jsonTokens(name);
    const cut = cutTo(field, share - nameTokens);
    const tokens = nameTokens + jsonTokens(cut);
    if (tokens > share) continue;
    kept.set(name, cut);
    left -= tokens;
  }
  return fields.filter(([name]) => kept.has(name)).map(([name]) => [name, kept.get(name)]);
}

/** The value itself if it fits. Else a copy whose longest texts end in an ellipsis, and whose longest lists end early. */
export function cutTo<T>(value: T, room: number): T {
  if (jsonTokens(value) <= room) return value;
  if (typeof value === "string") return `${startThatFits(value, room - MARK_TOKENS)}…` as T;
  if (typeof value !== "object" || value === null) return value;
  const fields = cutFields(value, room - MARK_TOKENS);
  return (Array.isArray(value) ? fields.map(([, item]) => item) : Object.fromEntries(fields)) as T;
}
