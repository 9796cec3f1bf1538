import { indentAt, indentUnit, insertAt, type TextSpan, type TextSplice } from "./text.ts";

/** An array or object in JSON or JavaScript, from its opening bracket to just past its closing one. */
export interface BracketedList extends TextSpan {
  items: readonly TextSpan[];
}

const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g;
const breaksLine = (text: string) => /[\r\n]/.test(text);

export const indentRest = (item: string, indent: string) => item.replaceAll("\n", `\n${indent}`);

/**
 * Adds a last item in the list's own layout, and moves nothing that is there. Libraries that do this print the
 * neighbouring items again, and separate a trailing comment from its line.
 */
export function appendItem(text: string, list: BracketedList, item: string, inline = item): TextSplice[] {
  const last = list.items.at(-1);
  const from = last?.end ?? list.start + 1;
  const tail = text.slice(from, list.end - 1);
  const end = from + tail.trimEnd().length;
  const hasComma = tail.replace(COMMENTS, "").includes(",");
  const comma = last && !hasComma ? [insertAt(last.end, ",")] : [];
  const closesOnSameLine = !breaksLine(text.slice(end, list.end));

  if (last && closesOnSameLine) {
    return [...comma, insertAt(end, ` ${inline}${hasComma ? "," : ""}`)];
  }
  const outer = indentAt(text, list.start);
  const ownLine = last && breaksLine(text.slice(list.start, last.start));
  const indent = ownLine ? indentAt(text, last.start) : outer + indentUnit(text);
  const line = `\n${indent}${indentRest(item, indent)}${hasComma ? "," : ""}`;
  if (closesOnSameLine) return [{ start: end, end: list.end - 1, text: `${line}\n${outer}` }];
  // The new line goes after any spaces that end the line before it.
  return [...comma, insertAt(end + text.slice(end).search(/[\r\n]/), line)];
}

/** Adds a first item of one line. */
export function prependItem(text: string, list: BracketedList, item: string): TextSplice[] {
  const [first] = list.items;
  if (!first) return [insertAt(list.start + 1, item)];
  const head = text.slice(list.start + 1, first.start);
  const lineEnd = head.replace(COMMENTS, (comment) => " ".repeat(comment.length)).search(/[\r\n]/);
  if (lineEnd < 0) return [insertAt(list.start + 1 + head.search(/\S|$/), `${item}, `)];
  return [insertAt(list.start + 1 + lineEnd, `\n${indentAt(text, first.start)}${item},`)];
}
