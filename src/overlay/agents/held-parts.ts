import type { Comment } from "../../review/comment.ts";
import { changeKey, wordsKey } from "../../review/held.ts";
import { threadOf } from "../../review/history.ts";
import { agents } from "../state/agents.ts";

export const heldKeysOf = ({ id }: Comment) => agents.value?.progress[id]?.held ?? [];

/** For a comment's own words, and then for each entry of its thread, the key under which it is held, if it is. */
export function heldParts(comment: Comment): (string | undefined)[] {
  const held = heldKeysOf(comment);
  const keys = threadOf(comment).map((entry) => ("reply" in entry ? entry.reply.id : changeKey(entry.change)));
  return [wordsKey(comment), ...keys].map((key) => (held.includes(key) ? key : undefined));
}

/** The keys of the held parts that follow one another and end with this one. One button sends them together. */
export function runEndingAt(parts: readonly (string | undefined)[], last: number): string[] {
  if (parts[last + 1]) return [];
  const upToLast = parts.slice(0, last + 1);
  return upToLast.slice(upToLast.lastIndexOf(undefined) + 1) as string[];
}
