import { parse, TomlError } from "smol-toml";
import { type Format, isTable, nest, type Path, sameData, type Table, valueAt } from "./format.ts";
import { CannotEdit, Damaged, indentAt, insertAt, type TextSpan, type TextSplice, splice } from "./text.ts";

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
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  const starts = /^[ \t]*(?=[^\s#])/gm;
  let table: string[] = [];
  while (starts.test(text)) {
    const start = starts.lastIndex;
    for (const { index } of text.slice(start).matchAll(/#|$/gm)) {
      const source = text.slice(start, start + index).trimEnd();
      const parsed = tryParse(source);
      if (!parsed) continue;
      const isHeader = source.startsWith("[");
      if (isHeader) table = headerPath(parsed);
      statements.push({ start, end: start + source.length, table, key: isHeader ? undefined : Object.keys(parsed)[0] });
      starts.lastIndex = start + source.length;
      break;
    }
    if (starts.lastIndex === start) break;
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

function spliceFor(text: string, path: Path, wanted: unknown): TextSplice {
  const statements = statementsOf(text);
  const tables = statements.filter(({ table }) => table.length > 0 && table.every((key, at) => key === path[at]));
  const depth = Math.max(0, ...tables.map(({ table }) => table.length));
  const inTable = tables.filter(({ table }) => table.length === depth);
  const last = inTable.at(-1);
  const key = `${path[depth]}`;
  const value = valueAt(wanted, path);

  if (!last) {
    const [header, body] = isTable(value) ? [path, value] : [path.slice(0, -1), nest(path.slice(-1), value) as Table];
    const gap = text.trim() === "" ? "" : /\n$/.test(text) ? "\n" : "\n\n";
    return insertAt(text.length, `${gap}[${printPath(header)}]\n${Object.entries(body).map(printPair).join("\n")}\n`);
  }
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
      const cause = /: (.*)/.exec(error.message)?.[1];
      throw new Damaged(`is not valid TOML (line ${error.line}: ${cause})`);
    }
  },

  set(text, path, value) {
    const data = toml.parse(text);
    if (sameData(valueAt(data, path), value)) return text;
    const wanted = withValue(data, path, value);
    const edited = splice(text, [spliceFor(text, path, wanted)]);
    if (sameData(tryParse(edited), wanted)) return edited;
    throw new CannotEdit(`declares ${path[0]} in a form that cannot be added to safely`);
  },
};
