import { insideBraces } from "./braces.ts";
import { type CodeExcerpt, endOfBlock, excerptOf, indentOf, withoutRepeats } from "./excerpt.ts";
import { findInImports } from "./imported.ts";
import { type CheckoutSpot, spotAt } from "./spot.ts";
import { isCatalogue } from "./text/catalogue.ts";

const MAX_PLACES = 2;
const MAX_LINES = 10;
const MAX_READS = 8;
const MAX_LINES_BEFORE_FIELD = 3;

/** `size={…}`. */
const JSX_BINDING = `(?<name>[\\w:.-]+)=\\{(?<value>${insideBraces(1)})\\}`;
/** `:size="…"`, `v-model="…"` and `ref="…"`. */
const VUE_BINDING = /(?<vueName>:[\w.-]+|v-model[\w:.]*|ref)="(?<vueValue>[^"]*)"/.source;
const BINDING = new RegExp(`${JSX_BINDING}|${VUE_BINDING}`, "g");
const SPREAD = /\{\.\.\.(?<name>\w+)\}|v-bind="(?<vueName>\w+)"/g;

/** `onClick`, `on:click` or `onclick`. */
const EVENT_HANDLER = /^on([A-Z:]|[a-z]+$)/;
const KEY_OR_CLASS = /^:?(key|class|className)$/;

/** A `>` after `=` or a space is an arrow or a comparison, unless it starts its line. */
const CLOSING_BRACKET = /(?<![= ])>|^\s*>| \/>/.source;
const END_OF_TEXT = /$(?!\n)/.source;
const END_OF_OPENING_TAG = new RegExp(`${CLOSING_BRACKET}|${END_OF_TEXT}`, "m");

const NOT_IN_NAME_OR_STRING = /(?<![\w$.'"`-])/.source;
const VARIABLE_AND_PROPERTY = /(?<name>[A-Za-z_$][\w$]*)(?:\??\.(?<property>\w+))?/.source;
const NOT_CALL_OR_KEY = /(?![\w$]*\s*[(:])/.source;
const READ = new RegExp(NOT_IN_NAME_OR_STRING + VARIABLE_AND_PROPERTY + NOT_CALL_OR_KEY, "g");

const LITERAL_FIELD = /:\s*['"`\d[{]/;
const LITERAL_VALUE = /=\s*['"`\d]/;
const LIST_OF_LITERALS = /=\s*\[\s*['"\d{]/;
const FIELD_VALUE = /^\s*\w+:\s*(?<quote>['"]?)(?<value>.*?)\k<quote>,?\s*$/;
const STARTS_WITH_FIELD = /^\s*(\{\s*)?\w+:\s/;

/** A variable that a tag reads, with the first property that it reads from it. */
interface VariableRead {
  name: string;
  property: string | undefined;
}

const groupsIn = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(({ groups }) => groups ?? {});

/** Handlers, keys and classes are not values that the element shows. */
const isValueAttribute = (name: string) => !EVENT_HANDLER.test(name) && !KEY_OR_CLASS.test(name);

function readBy({ lines, line, column }: CheckoutSpot): VariableRead[] {
  const tag = lines
    .slice(line - 1, endOfBlock(lines, line))
    .join("\n")
    .slice(column - 1);
  const opening = tag.slice(0, tag.search(END_OF_OPENING_TAG));
  const values = groupsIn(opening, BINDING)
    .filter(({ name, vueName }) => isValueAttribute(name ?? vueName ?? ""))
    .map(({ value, vueValue }) => value ?? vueValue ?? "");
  const spread = groupsIn(opening, SPREAD).map(({ name, vueName }) => name ?? vueName ?? "");
  const reads = [...spread, ...values].flatMap((value) => groupsIn(value, READ));
  return reads.map(({ name = "", property }) => ({ name, property }));
}

function declarationIn({ path, lines }: CheckoutSpot, { name, property }: VariableRead): CodeExcerpt | undefined {
  // The name may also be one of those that a `const { … }` takes apart.
  const declares = new RegExp(`^\\s*(export )?(const|let) (\\{[^=]*)?(?<![\\w$])${name.replaceAll("$", "\\$")}\\b`);
  const first = lines.findIndex((text) => declares.test(text)) + 1;
  const block = first > 0 ? lines.slice(first - 1, endOfBlock(lines, first)) : [];
  // Only what is written out can be edited. `const user = useUser()` leads nowhere.
  const source = block.join("\n");
  if (![LITERAL_FIELD, LITERAL_VALUE, LIST_OF_LITERALS].some((pattern) => pattern.test(source))) return undefined;
  const field = property ? block.findIndex((text) => new RegExp(`^\\s*${property}:`).test(text)) : -1;
  const line = first + Math.max(field, 0);
  const last = Math.min(endOfBlock(lines, line), line + MAX_LINES - 1);
  return { path, line, excerpt: excerptOf(lines, line, { first: line, last }) };
}

async function importedDeclaration(
  root: string,
  use: CheckoutSpot,
  read: VariableRead,
): Promise<CodeExcerpt | undefined> {
  const isImported = use.lines.some((text) => text.startsWith("import ") && text.split(/\W+/).includes(read.name));
  if (!isImported) return undefined;
  const spot = await findInImports(root, use, `export const ${read.name}`);
  return spot && declarationIn(spot, read);
}

/** The whole entry of a list, if the line is a field of one. A field that is just the element's own words is marked. */
async function entryAt(
  root: string,
  { path, line }: CodeExcerpt,
  words: string | undefined,
): Promise<CodeExcerpt | undefined> {
  const spot = await spotAt(root, { path, line });
  const lines = spot?.lines ?? [];
  const text = lines[line - 1] ?? "";
  if (!STARTS_WITH_FIELD.test(text)) return undefined;
  const isOneLine = text.trimStart().startsWith("{");
  const start = isOneLine ? line : lines.slice(0, line).findLastIndex((each) => indentOf(each) < indentOf(text)) + 1;
  const first = Math.max(start, line - MAX_LINES_BEFORE_FIELD);
  const last = Math.min(endOfBlock(lines, start), first + MAX_LINES);
  const own = lines
    .slice(first - 1, last)
    .findIndex((each) => words && FIELD_VALUE.exec(each)?.groups?.value === words);
  const marked = own < 0 ? line : first + own;
  return { path, line: marked, excerpt: excerptOf(lines, marked, { first, last }) };
}

/**
 * Where a tag's values are written, when it only reads them: the entry of a list that has the words beside the element,
 * and the variables in its attributes.
 */
export async function valuesFrom(
  root: string,
  own: CheckoutSpot,
  beside: CodeExcerpt[],
  words: string | undefined,
): Promise<CodeExcerpt[]> {
  const entries = await Promise.all(
    beside.filter(({ path }) => !isCatalogue(path)).map((code) => entryAt(root, code, words)),
  );
  const declared = await Promise.all(
    readBy(own)
      .slice(0, MAX_READS)
      .map((read) => declarationIn(own, read) ?? importedDeclaration(root, own, read)),
  );
  const places = [entries.find(Boolean), ...declared].filter((code) => code !== undefined);
  return withoutRepeats(places).slice(0, MAX_PLACES);
}
