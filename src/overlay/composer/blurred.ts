import { forgetWords } from "../../anchor/forget-words.ts";
import type { ScreenWord } from "../../capture/screen-words.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import { withEachAnchor } from "../../review/suggestion/anchors.ts";
import { tokensOf, type Withheld, withhold } from "../../review/withhold.ts";
import { blobOf, type CommentDraft } from "../state/drafts.ts";

type Described = Pick<CommentDraft, "anchor" | "context" | "suggestions" | "body">;

/** A drag is never exact, so a word whose edge the blur only grazes is still readable. */
const GRAZE_PX = 2;

function covers(area: Box, word: Box): boolean {
  const along = (start: "x" | "y", size: "width" | "height") =>
    Math.min(area[start] + area[size], word[start] + word[size]) - Math.max(area[start], word[start]) > GRAZE_PX;
  return along("x", "width") && along("y", "height");
}

/** All that a draft quotes from the page, for a screenshot of which the words' places are not known. */
function quotedWords({ anchor, context, suggestions = [] }: Described): string[] {
  const others = [...(anchor.members ?? []), ...(context.steps ?? []), ...suggestions];
  const anchors = [anchor, ...others.map((each) => each.anchor)];
  const quotes = anchors.flatMap((each) => [each?.quote?.exact, each?.quote?.prefix, each?.quote?.suffix]);
  return [...quotes, ...suggestions.map(({ text }) => text?.from), context.beside, context.option].flatMap(
    (text) => text?.split(" ") ?? [],
  );
}

/** The words under the areas of a draft's screenshot that are blurred. */
async function wordsUnder(areas: Box[], draft: CommentDraft): Promise<Withheld> {
  const kept = await blobOf(draft.id);
  const words: ScreenWord[] | undefined = kept && JSON.parse(await kept.text());
  const isCovered = (word: ScreenWord) => areas.some((area) => covers(area, word));
  const fromText = words ? words.filter(isCovered).map(({ text }) => text) : quotedWords(draft);
  // The path keeps a word such as "orders" that can still be read elsewhere in the picture.
  const stillShown = new Set(words?.flatMap((word) => (isCovered(word) || word.isName ? [] : tokensOf(word.text))));
  return { fromText, fromPath: fromText.flatMap(tokensOf).filter((token) => !stillShown.has(token)) };
}

/** What a draft has from the page, without the words that the reviewer blurred. */
export async function withoutBlurred(draft: CommentDraft, areas: Box[]): Promise<Described> {
  const { anchor, context, suggestions, body } = draft;
  const words = await wordsUnder(areas, draft);
  const forget = (each: Anchor) => forgetWords(each, words.fromText);
  return withhold({ anchor: forget(anchor), context, suggestions: withEachAnchor(suggestions, forget), body }, words);
}
