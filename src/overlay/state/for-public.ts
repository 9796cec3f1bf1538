import { forgetWords } from "../../anchor/forget-words.ts";
import type { Typed } from "../../capture/typed.ts";
import { recogniseTyped } from "../../capture/typed-earlier.ts";
import { withoutTyped } from "../../review/typed.ts";
import type { PostBody } from "../../review/wire.ts";
import { isHere } from "./page.ts";

/** A comment without what the reviewer typed, in words or as hashes. */
export function forPublic<T extends Pick<PostBody, "anchor" | "context">>(posted: T, typed?: Typed): T {
  const { here = [], earlier = "" } = typed ?? {};
  const values = [...here, ...recogniseTyped(earlier, posted)];
  const anchor = forgetWords(posted.anchor ?? {}, values);
  // Only the comment's own page can tell which words a fingerprint's hashes stand for.
  const { fingerprint, ...rungs } = anchor;
  return withoutTyped({ ...posted, anchor: earlier && !isHere(posted) ? rungs : anchor }, values);
}
