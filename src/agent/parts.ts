import type { Comment } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import type { Answer } from "./answer.ts";
import { startThatFits } from "./cut.ts";
import { roomBeside } from "./tokens.ts";

interface Part {
  part: number;
  /** The parts' texts, joined, are the context's JSON. */
  text: string;
}

/** A slice of a comment's whole context. It slices the JSON text and not the fields, so that any field may be long. */
export function partOf({ comment, ...around }: { comment: Comment }, part: number): Answer<Part> {
  // The thread comes first, so that a resolve or an edit to the code between two calls does not move its slices.
  const { body, replies, ...fields } = comment;
  let rest = JSON.stringify({ comment: { body, replies, ...fields }, ...around });
  let count = 0;
  while (rest) {
    const text = startThatFits(rest, roomBeside({ hints: [] }));
    rest = rest.slice(text.length);
    count++;
    if (count === part) return { json: { part, text }, hints: rest ? [`It goes on in part: ${part + 1}.`] : [] };
  }
  throw new MapleError("no_such_part", {
    kind: "invalid",
    problem: `This comment has no part ${part}.`,
    fix: `Ask for a part from 1 to ${count}.`,
  });
}
