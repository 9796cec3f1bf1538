import type { Anchor } from "../../review/anchor.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import { isWholePage } from "../../review/whole-page.ts";
import { type Pinned, partId } from "../pins/parts.ts";
import { found } from "../pins/places.ts";

/** One of a comment's elements, with what is suggested for it. */
export interface CommentPart {
  id: string;
  anchor: Anchor;
  suggestion: Suggestion;
}

/** The comment's own element comes first, unless it is about a region or the page. */
export function partsOf({ id, anchor = {}, suggestions = [] }: Pinned): CommentPart[] {
  const parts = suggestions.map((suggestion, index) => ({
    id: partId(id, suggestion, index),
    anchor: suggestion.anchor ?? anchor,
    suggestion,
  }));
  const own = parts.find((part) => part.id === id);
  const others = parts.filter((part) => part !== own);
  if (own) return [own, ...others];
  return anchor.region || isWholePage(anchor) ? others : [{ id, anchor, suggestion: {} }, ...others];
}

/** The part's element, while the page has it. */
export function elementOf({ id }: Pick<CommentPart, "id">): Element | undefined {
  const element = found.get(id)?.element;
  return element?.isConnected ? element : undefined;
}
