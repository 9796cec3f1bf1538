import { MAX_COMMENT_JSON_CHARS } from "../../review/limits.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import type { PostBody } from "../../review/wire.ts";
import { withoutBlurred } from "../composer/blurred.ts";
import type { CommentDraft } from "./drafts.ts";

/** For the author, the times, the pictures' keys and the sentence that stands for no words. */
const ADDED_BY_STORE_CHARS = 3_500;

const withoutAnchorFields =
  (...names: string[]) =>
  (suggestion: Suggestion): Suggestion => {
    const kept = suggestion.anchor && Object.entries(suggestion.anchor).filter(([name]) => !names.includes(name));
    return kept ? { ...suggestion, anchor: Object.fromEntries(kept) } : suggestion;
  };

/** What the other elements can do without, least needed first. Their places in the code and their changes always stay. */
const SAVINGS = [
  withoutAnchorFields("usedAt", "definedAt"),
  ({ rules, ...rest }: Suggestion) => (rest.styles && rules ? { ...rest, rules: rules.slice(0, 3) } : rest),
  withoutAnchorFields("fingerprint"),
  ({ rules, ...rest }: Suggestion) => rest,
];

/** A comment whose many elements fit in the size that a store takes. */
function fitted(posted: PostBody): PostBody {
  const suggestions = [...(posted.suggestions ?? [])];
  const fits = () => JSON.stringify({ ...posted, suggestions }).length + ADDED_BY_STORE_CHARS <= MAX_COMMENT_JSON_CHARS;
  for (const save of SAVINGS) {
    for (let at = suggestions.length - 1; at >= 0 && !fits(); at--)
      suggestions[at] = save(suggestions[at] as Suggestion);
  }
  return { ...posted, suggestions };
}

/** A comment with its draft's suggestions and distances, without what the reviewer has blurred. */
export async function withSuggestions(posted: PostBody, draft: CommentDraft): Promise<PostBody> {
  const { suggestions, body } = draft.blurred?.length ? await withoutBlurred(draft, draft.blurred) : draft;
  const worded = { ...posted, body: body.trim() };
  return suggestions?.length ? fitted({ ...worded, suggestions }) : worded;
}
