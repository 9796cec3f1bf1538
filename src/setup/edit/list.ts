import type { ArrayExpression, ObjectExpression } from "oxc-parser";
import { indentAt, indentUnit, insertAt, type TextSpan, type TextSplice } from "./text.ts";

/** An array or object in JSON or JavaScript, from its opening bracket to just past its closing one. */
export interface BracketedList extends TextSpan {
  items: readonly TextSpan[];
}

export function itemsOf(node: ArrayExpression | ObjectExpression): BracketedList {
  const items = node.type === "ObjectExpression" ? node.properties : node.elements.filter((item) => item !== null);
  return { start: node.start, end: node.end, items };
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

/** Takes an item out with its comma, and with its line if nothing else is on it. Comments stay. */
export function removeItem(text: string, list: BracketedList, item: TextSpan): TextSplice[] {
  const index = list.items.indexOf(item);
  const gapAt = (start: number, end: number) =>
    text.slice(start, end).replace(COMMENTS, (comment) => "#".repeat(comment.length));
  const after = gapAt(item.end, list.items[index + 1]?.start ?? list.end - 1);
  const previous = list.items[index - 1];
  const commas: number[] = [];
  if (after.includes(",")) commas.push(item.end + after.indexOf(","));
  else if (previous) commas.push(previous.end + gapAt(previous.end, item.start).indexOf(","));

  const end = item.end + (/^[ \t]*,[ \t]*/.exec(after)?.[0].length ?? 0);
  const before = text.slice(0, item.start);
  const endsLine = /^[ \t]*[\r\n]/.test(text.slice(end));
  const lead = endsLine ? /(\r\n?|\n)?[ \t]*$/ : /[ \t]*$/;
  const start = end > item.end && !endsLine ? item.start : before.search(lead);
  const outside = commas.filter((at) => at < start || at >= end).map((at) => ({ start: at, end: at + 1, text: "" }));
  return [{ start, end, text: "" }, ...outside];
}
