import { head, tidy } from "../anchor/text.ts";
import type { StepIdentity } from "../review/context.ts";
import type { Scrub } from "./scrub.ts";
import type { Surroundings } from "./surroundings.ts";

const MAX_WORDS = 5;
export const MAX_WORD_CHARS = 40;
/** A target that is another page's address. One with a scheme such as `mailto:` may be somebody's, or a script. */
const PAGE_LINK = /^(https?:|[^:]+$)/;
const MAX_HREF_CHARS = 200;

export const attributeIn = ({ attributes }: Surroundings, name: string) =>
  attributes.find(({ nodeName }) => nodeName === name)?.nodeValue;

/** What a replay demands of an element before it acts on it. */
export function identityOf(element: Element, around: Surroundings, hidden: boolean, scrub: Scrub): StepIdentity {
  const { rows } = around;
  // A text with a secret in it is left out whole, since no page will show the scrubbed one.
  const isPlain = (text: string) => scrub(text) === text;
  const rowsWith = (...words: string[]) => rows?.filter((row) => words.every((word) => row.includes(word))).length;
  const all = around.words.filter(isPlain);
  // Words that other rows have too say little of this one.
  const own = all.filter((word) => rowsWith(word) === 1);
  const words = (own.length ? own : all).slice(0, MAX_WORDS);
  const href = attributeIn(around, "href") ?? "";
  return {
    tag: element.localName,
    words: words.map((word) => head(tidy(word), MAX_WORD_CHARS)),
    rows: rowsWith(...words),
    shared: !own.length,
    href: !hidden && PAGE_LINK.test(href) && href.length <= MAX_HREF_CHARS && isPlain(href) ? href : undefined,
  };
}
