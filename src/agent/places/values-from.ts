import { searchLines } from "../../git/search.ts";
import { type CodeExcerpt, endOfBlock, excerptOf, indentOf, withoutRepeats } from "./excerpt.ts";
import { findSpot, type CheckoutSpot } from "./spot.ts";
import { isCatalogue } from "./text/catalogue.ts";
import { trailOf } from "./trail.ts";

const MAX_PLACES = 2;
const MAX_LINES = 10;

/** `size={…}`, and Vue's `:size="…"`, `v-model="…"` and `ref="…"`. */
const BOUND = /([\w:.-]+)=\{((?:[^{}]|\{[^{}]*\})*)\}|(:[\w.-]+|v-model[\w:.]*|ref)="([^"]*)"/g;
const NO_VALUE = /^(on[A-Z:]|on[a-z]+$|:?key$|:?class(Name)?$)/;
/** A variable with the first property read from it, but not a function that is called. */
const READ = /(?<![\w$.'"`-])([A-Za-z_$][\w$]*)(?:\??\.(\w+))?(?![\w$]*\s*[(:])/g;

interface Read {
  name: string;
  property: string | undefined;
}

function readBy({ lines, line, column }: CheckoutSpot): Read[] {
  const tag = lines
    .slice(line - 1, endOfBlock(lines, line))
    .join("\n")
    .slice(column - 1);
  const opening = tag.slice(0, tag.search(/(?<![= ])>|^\s*>| \/>|$(?!\n)/m));
  const values = [...opening.matchAll(BOUND)].flatMap(([, name, value, vueName, vueValue]) =>
    NO_VALUE.test(name ?? vueName ?? "") ? [] : (value ?? vueValue ?? ""),
  );
  const spread = [...opening.matchAll(/\{\.\.\.(\w+)\}|v-bind="(\w+)"/g)].map(
    ([, name, vueName]) => name ?? vueName ?? "",
  );
  return [...spread, ...values].flatMap((value) =>
    [...value.matchAll(READ)].map(([, name = "", property]) => ({ name, property })),
  );
}

function declarationIn({ path, lines }: CheckoutSpot, { name, property }: Read): CodeExcerpt | undefined {
  const declares = new RegExp(`^\\s*(export )?(const|let) (\\{[^=]*)?(?<![\\w$])${name.replaceAll("$", "\\$")}\\b`);
  const first = lines.findIndex((text) => declares.test(text)) + 1;
  const block = first > 0 ? lines.slice(first - 1, endOfBlock(lines, first)) : [];
  // Only what is written out can be edited. `const user = useUser()` leads nowhere.
  if (!/:\s*['"`\d[{]|=\s*(['"`\d]|\[\s*['"\d{])/.test(block.join("\n"))) return undefined;
  const field = property ? block.findIndex((text) => new RegExp(`^\\s*${property}:`).test(text)) : -1;
  const line = first + Math.max(field, 0);
  const last = Math.min(endOfBlock(lines, line), line + MAX_LINES - 1);
  return { path, line, excerpt: excerptOf(lines, line, { first: line, last }) };
}

async function importedDeclaration(root: string, use: CheckoutSpot, read: Read): Promise<CodeExcerpt | undefined> {
  const isImported = use.lines.some((text) => text.startsWith("import ") && text.split(/\W+/).includes(read.name));
  if (!isImported) return undefined;
  const hits = await searchLines(root, [`export const ${read.name}`], {
    extensions: ["js", "jsx", "ts", "tsx"],
    wholeWords: true,
  });
  const hit = hits.find(({ path }) => trailOf([use]).imports(path));
  const { spot } = hit ? await findSpot(root, { source: `${hit.path}:${hit.line}` }) : {};
  return spot && declarationIn(spot, read);
}

/** The whole entry of a list, if the line is a field of one. */
async function entryAt(root: string, { path, line }: CodeExcerpt): Promise<CodeExcerpt | undefined> {
  const { spot } = await findSpot(root, { source: `${path}:${line}` });
  const lines = spot?.lines ?? [];
  const text = lines[line - 1] ?? "";
  if (!/^\s*(\{\s*)?\w+:\s/.test(text)) return undefined;
  const isOneLine = text.trimStart().startsWith("{");
  const start = isOneLine ? line : lines.slice(0, line).findLastIndex((each) => indentOf(each) < indentOf(text)) + 1;
  const first = Math.max(start, line - 3);
  const last = Math.min(endOfBlock(lines, start), first + MAX_LINES);
  return { path, line, excerpt: excerptOf(lines, line, { first, last }) };
}

/**
 * Where a tag's values are written, when it only reads them: the entry of a list that has the words beside the element,
 * and the variables in its attributes.
 */
export async function valuesFrom(root: string, own: CheckoutSpot, beside: CodeExcerpt[]): Promise<CodeExcerpt[]> {
  const entries = await Promise.all(beside.filter(({ path }) => !isCatalogue(path)).map((code) => entryAt(root, code)));
  const declared = await Promise.all(
    readBy(own)
      .slice(0, 8)
      .map((read) => declarationIn(own, read) ?? importedDeclaration(root, own, read)),
  );
  const places = [entries.find(Boolean), ...declared].filter((code) => code !== undefined);
  return withoutRepeats(places).slice(0, MAX_PLACES);
}
