import { forgetWords } from "../../anchor/forget-words.ts";
import { withoutTyped } from "../../review/typed.ts";
import type { PostBody } from "../../review/wire.ts";

/** A comment without what the reviewer typed into the page, in words or as hashes. */
export function forPublic<T extends Pick<PostBody, "anchor" | "context">>(posted: T, typed: string[] = []): T {
  return withoutTyped({ ...posted, anchor: forgetWords(posted.anchor ?? {}, typed) }, typed);
}
