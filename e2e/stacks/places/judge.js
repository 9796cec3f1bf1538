const FIELDS = ["code", "definedAt", "usedAt", "textFrom", "stylesFrom", "guesses"];
/** A longer list must not raise the score. */
const MAX_PLACES = 3;

const placesIn = (value = []) => [value].flat().map(({ path, line }) => `${path}:${line}`);

/** Holds an answer of `get_comment_context` against the place that is expected in one of its fields. */
export function judge({ isError, content }, field, expected) {
  const texts = content.filter(({ type }) => type === "text").map(({ text }) => text);
  if (isError) throw new Error(`get_comment_context failed: ${texts[0]}`);
  const answer = JSON.parse(texts[0]);
  const given = Object.fromEntries(FIELDS.map((name) => [name, placesIn(answer[name])]));
  return {
    right: given[field].slice(0, MAX_PLACES).includes(expected),
    expected,
    given,
    texts,
    bytes: Buffer.byteLength(texts.join("")),
  };
}
