import { forgetWords } from "../../anchor/forget-words.ts";
import type { Typed } from "../../capture/typed.ts";
import { recogniseTyped } from "../../capture/typed-earlier.ts";
import type { Anchor } from "../../review/anchor.ts";
import { withEachAnchor } from "../../review/suggestion/anchors.ts";
import { withoutTyped } from "../../review/typed.ts";
import type { PostBody } from "../../review/wire.ts";
import { isHere } from "./page.ts";

/** A comment without what the reviewer typed, in words or as hashes. */
export function forPublic<T extends Pick<PostBody, "anchor" | "context" | "suggestions">>(posted: T, typed?: Typed): T {
  const { here = [], earlier = "" } = typed ?? {};
  const values = [...here, ...recogniseTyped(earlier, posted)];
  function forget(original: Anchor): Anchor {
    const anchor = forgetWords(original, values);
    // Only the comment's own page can tell which words a fingerprint's hashes stand for.
    const { fingerprint, ...rungs } = anchor;
    return earlier && !isHere(posted) ? rungs : anchor;
  }
  const suggestions = withEachAnchor(posted.suggestions, forget);
  return withoutTyped({ ...posted, anchor: forget(posted.anchor ?? {}), ...(suggestions && { suggestions }) }, values);
}
