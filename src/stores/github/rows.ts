import type { Comment } from "../../review/comment.ts";
import { TEXT_CHARS } from "./ledger.ts";
import { plain } from "./markdown.ts";

/** A comment's text as a table may show it, each with what comes just before and after. */
function cellsOf({ body }: Comment): string[] {
  const ours = TEXT_CHARS.flatMap((maxChars) => [" |", "<br>↳"].map((end) => `**: ${plain(body, maxChars)}${end}`));
  const originals = `| ${body.trim().replaceAll("|", "\\|").replace(/\r?\n/g, "<br>")} |`;
  return [...ours, originals];
}

function isRowOf(line: string, comment: Comment): boolean {
  const linked = /[?&]maple-comment=(\w+)/.exec(line)?.[1];
  return linked ? linked === comment.id : cellsOf(comment).some((cell) => line.includes(cell));
}

/** The readable part of a post that a person wrote or edited, without the table rows of some comments. */
export function withoutRows(text: string, comments: readonly Comment[]): string {
  const isGone = (line: string) => line.startsWith("|") && comments.some((comment) => isRowOf(line, comment));
  return text
    .split("\n")
    .filter((line) => !isGone(line))
    .join("\n");
}
