import { parse, TomlError } from "smol-toml";
import { type Format, isTable, type Path, sameData, type Table, valueAt } from "./format.ts";
import { CannotEdit, Damaged, indentAt, insertAt, splice, type TextSpan, type TextSplice } from "./text.ts";

/** A table's header, or a key with its value, without the comment that may follow. */
interface Statement extends TextSpan {
  /** The table that it opens or is in. */
  table: string[];
  /** The first part of the key that it sets. */
  key?: string | undefined;
}

function tryParse(text: string): Table | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

function headerPath(parsed: unknown): string[] {
  const [key] = isTable(parsed) ? Object.keys(parsed) : [];
  return key === undefined ? [] : [key, ...headerPath(valueAt(parsed, [key]))];
}

/** The parser gives no positions, but a statement ends at the first line end or `#` up to which it parses. */
function firstStatementIn(text: string): { source: string; parsed: Table } | undefined {
  for (const { index } of text.matchAll(/#|$/gm)) {
    const source = text.slice(0, index).trimEnd();
    const parsed = tryParse(source);
    if (parsed) return { source, parsed };
  }
  return undefined;
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  const indentOfStatement = /^[ \t]*(?=[^\s#])/gm;
  let table: string[] = [];
  while (indentOfStatement.test(text)) {
    const start = indentOfStatement.lastIndex;
    const found = firstStatementIn(text.slice(start));
    if (!found) break;
    const end = start + found.source.length;
    const isHeader = found.source.startsWith("[");
    if (isHeader) table = headerPath(found.parsed);
    statements.push({ start, end, table, key: isHeader ? undefined : Object.keys(found.parsed)[0] });
    indentOfStatement.lastIndex = end;
  }
  return statements;
}

const printKey = (key: string | number) => (/^[\w-]+$/.test(`${key}`) ? key : JSON.stringify(key));
const printPath = (path: Path) => path.map(printKey).join(".");

function print(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(print).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value);
  return `{ ${Object.entries(value).map(printPair).join(", ")} }`;
}

const printPair = ([key, value]: [string, unknown]) => `${printKey(key)} = ${print(value)}`;

function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  return key === undefined ? value : { ...(data as Table), [key]: withValue(valueAt(data, [key]), rest, value) };
}

/** What to add to a text so that one empty line comes before the next table. */
function gapAfter(text: string): string {
  if (text.trim() === "") return "";
  return text.endsWith("\n") ? "\n" : "\n\n";
}

function appendTable(text: string, path: Path, value: unknown): TextSplice {
  if (!isTable(value)) return appendTable(text, path.slice(0, -1), { [`${path.at(-1)}`]: value });
  const pairs = Object.entries(value).map(printPair).join("\n");
  return insertAt(text.length, `${gapAfter(text)}[${printPath(path)}]\n${pairs}\n`);
}

function spliceFor(text: string, path: Path, wanted: unknown): TextSplice {
  const statements = statementsOf(text);
  const tables = statements.filter(({ table }) => table.length > 0 && table.every((key, at) => key === path[at]));
  const depth = Math.max(0, ...tables.map(({ table }) => table.length));
  const inTable = tables.filter(({ table }) => table.length === depth);
  const last = inTable.at(-1);
  const key = `${path[depth]}`;

  if (!last) return appendTable(text, path, valueAt(wanted, path));
  const pair = printPair([key, valueAt(wanted, path.slice(0, depth + 1))]);
  const existing = inTable.find((statement) => statement.key === key);
  if (existing) return { ...existing, text: pair };
  return insertAt(last.end + text.slice(last.end).search(/$/m), `\n${indentAt(text, last.start)}${pair}`);
}

export const toml: Format = {
  parse(text) {
    try {
      return parse(text);
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      // The parser's message is a prefix, the cause, and then lines that quote the file.
      const cause = /: (.*)/.exec(error.message)?.[1];
      throw new Damaged(`is not valid TOML (line ${error.line}: ${cause})`);
    }
  },

  set(text, path, value) {
    const data = toml.parse(text);
    if (sameData(valueAt(data, path), value)) return text;
    const wanted = withValue(data, path, value);
    // Where a key's other members have headers of their own, a new member needs one too.
    for (const edit of [spliceFor(text, path, wanted), appendTable(text, path, value)]) {
      const edited = splice(text, [edit]);
      if (sameData(tryParse(edited), wanted)) return edited;
    }
    throw new CannotEdit(`declares ${path[0]} in a form that cannot be added to safely`);
  },
};
