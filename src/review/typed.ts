import { REDACTED } from "./secrets/mask.ts";
import { type CommentFindings, tokensOf, UNSPACED, withhold } from "./withhold.ts";

/** Shorter words of a sentence, such as "the" or "new", say nothing alone and are in much else on a page. */
const MIN_TELLING_CHARS = 4;
/** What these parameters hold was typed, even if in another tab, of which nothing else is known. */
const TYPED_PARAMETER = /[?&](?:q|s|query|search\w*|term|keywords?|text|e-?mail|name|phone)=([^&#]+)/gi;

const isTelling = (word: string) =>
  word.length >= MIN_TELLING_CHARS || /\d/.test(word) || (word.length > 1 && UNSPACED.test(word));

function typedInAddress(url = ""): string[] {
  return [...url.matchAll(TYPED_PARAMETER)].flatMap(([, value]) => new URLSearchParams(`v=${value}`).getAll("v"));
}

/**
 * A comment as a public repository gets it: without what was typed into the page's fields, in its steps or wherever the
 * page repeated it. `typed` has the values that only the browser knows of.
 */
export function withoutTyped<T extends CommentFindings>(comment: T, typed: string[] = []): T {
  const { steps, url, startUrl, failedRequests = [] } = comment.context ?? {};
  const inSteps = steps?.flatMap(({ action, value }) => (action === "type" && value ? value : [])) ?? [];
  const inAddresses = [url, startUrl, ...failedRequests.map((request) => request.url)].flatMap(typedInAddress);
  const values = [...typed, ...inSteps, ...inAddresses].filter((value) => value !== REDACTED);
  if (values.length === 0) return comment;

  const fromText = values.flatMap((value) => {
    const words = tokensOf(value);
    const telling = words.filter(isTelling);
    return telling.length > 0 ? telling : words;
  });
  // An emptied field gives nothing away, and a replay needs that step.
  const bare = steps?.map(({ value, ...step }) =>
    step.action === "type" && value !== "" ? step : { ...step, ...(value !== undefined && { value }) },
  );
  const context = { ...comment.context, ...(bare && { steps: bare }) };
  return withhold({ ...comment, context }, { fromText, fromPath: values });
}
