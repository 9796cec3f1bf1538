import type { Anchor } from "../../review/anchor.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";

/** A comment or a draft. */
export interface Pinned {
  id: string;
  anchor?: Anchor | undefined;
  suggestions?: Suggestion[] | undefined;
}

const SEPARATOR = "\n";

/** The id under which a suggestion's element is tracked. It stays the same when another element is taken out. */
export const partId = (id: string, { anchor }: Suggestion, index = 0) =>
  anchor ? id + SEPARATOR + (anchor.selector ?? index) : id;

/** The id of the comment or draft that a tracked element belongs to. */
export const ownerOf = (id: string) => id.split(SEPARATOR)[0] as string;

/** The anchors of a comment's own element and of its others, by their ids. */
export const anchorsOf = ({ id, anchor, suggestions = [] }: Pinned): [string, Anchor | undefined][] => [
  [id, anchor],
  ...suggestions.map((each, index): [string, Anchor | undefined] => [partId(id, each, index), each.anchor ?? anchor]),
];
