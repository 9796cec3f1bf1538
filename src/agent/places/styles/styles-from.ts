import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { searchFiles } from "../../../git/search.ts";
import type { CommentContext, Rule, Variable } from "../../../review/context.ts";
import { type CodeExcerpt, excerptOf, linesOf } from "../excerpt.ts";
import type { TagTrail } from "../trail.ts";
import { sameness } from "./same-rule.ts";
import { classesOf, plainSelector, shapeOf } from "./selector.ts";
import {
  COMPONENT_EXTENSIONS,
  type DeclaredVariable,
  isComponentFile,
  readSheet,
  SHEET_EXTENSIONS,
  type SourceRule,
} from "./sheet.ts";

/** A custom property behind one of the element's colours or sizes. */
export interface NamedVariable extends Pick<Variable, "name" | "sets" | "value"> {
  /** `path:line` of its declaration, if that is the project's own. */
  at?: string | undefined;
}

/** A reset applies to everything, and no fix goes there. */
const RESET = /(^|\/)_?(reset|normalize|preflight|reboot|sanitize)[\w.-]*$/;
const MAX_RULES = 3;
const MAX_VARIABLES = 4;
const MAX_RULE_LINES = 7;
/** The nearest files are read first, so these limits cost only what is far from the element. */
const MAX_FILES = 300;
const MAX_FILE_BYTES = 500_000;
const MAX_TERMS = 80;
/** Added to the nearness of a file that mentions one of the element's classes or custom properties. */
const MENTION_BONUS = 0.3;
/** The prefix of Element's or Ant Design's classes is too common to count as a word. */
const FIRST_WORD = /^(el-|ant-)?[^_-]*/;

/** Sass builds `.card__title` from `.card` and `&__title`, so a file is looked for by the first word of a class. */
function termsOf(rules: Rule[], variables: Variable[]): string[] {
  const firstWord = (name: string) => FIRST_WORD.exec(name)?.[0] ?? "";
  const classes = rules.flatMap(({ selector }) => classesOf(selector).map(firstWord).filter(Boolean));
  const terms = new Set([...variables.map(({ name }) => `${name}:`), ...classes.map((word) => `.${word}`)]);
  return [...terms].slice(0, MAX_TERMS);
}

async function sheetsNear(root: string, rules: Rule[], variables: Variable[], trail: TagTrail) {
  const [sheets, components] = await Promise.all([
    // Every sheet that declares anything has a colon.
    searchFiles(root, [":"], SHEET_EXTENSIONS),
    searchFiles(root, termsOf(rules, variables), [...SHEET_EXTENSIONS, ...COMPONENT_EXTENSIONS]),
  ]);
  const mentions = new Set(components);
  const rank = (path: string) => trail.nearness(path) + (mentions.has(path) ? MENTION_BONUS : 0);
  // An Angular component may have its styles in its script, also where its template is a file of its own.
  const scripts = trail.paths.map((path) => path.replace(/\.html$/, ".ts")).filter((path) => path.endsWith(".ts"));
  const own = [...trail.paths.filter(isComponentFile), ...scripts];
  const paths = [...new Set([...own, ...components, ...sheets])].filter(
    (path) => trail.nearness(path) > 0 && !RESET.test(path),
  );
  const texts = new Map<string, string>();
  for (const path of paths.sort((a, b) => rank(b) - rank(a)).slice(0, MAX_FILES)) {
    const file = join(root, path);
    const size = await stat(file).then(
      (info) => info.size,
      () => Number.POSITIVE_INFINITY,
    );
    if (size <= MAX_FILE_BYTES) texts.set(path, new TextDecoder().decode(await readFile(file)));
  }
  return texts;
}

function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item | undefined {
  let found: { item?: Item; score: number } = { score: 0 };
  for (const item of items) {
    const score = scoreOf(item);
    // Of two equals in one file, the later wins in the browser too.
    if (score > 0 && score >= found.score) found = { item, score };
  }
  return found.item;
}

function codeOfRule({ path, line, bodyLine, lastLine }: SourceRule, lines: string[]): CodeExcerpt {
  const last = Math.min(Math.max(bodyLine, lastLine - 1), bodyLine + MAX_RULE_LINES - 2);
  const isOtherSelector = (index: number) => index > 0 && line + index < bodyLine;
  const excerpt = excerptOf(lines, line, { first: line, last }).split("\n");
  return { path, line, excerpt: excerpt.filter((_, index) => !isOtherSelector(index)).join("\n") };
}

function declarationOf(
  { name, value, selector }: Variable,
  declared: DeclaredVariable[],
  trail: TagTrail,
): DeclaredVariable | undefined {
  const shape = selector && plainSelector(selector);
  return best(
    declared.filter((each) => each.name === name),
    (each) => {
      const isThere = each.selectors.some((own) => plainSelector(own) === shape);
      // Tailwind's `@theme` has no selector.
      const evidence = Number(isThere || each.selectors.length === 0) + Number(each.value === value);
      return evidence === 0 ? 0 : evidence + trail.nearness(each.path);
    },
  );
}

/** As many as are given, in their order. The project's own are kept first, and then one for each property. */
function mostUseful(variables: NamedVariable[]): NamedVariable[] {
  const isOwn = ({ at }: NamedVariable) => Number(at !== undefined);
  const isFirst = (variable: NamedVariable) =>
    Number(variables.find(({ sets }) => sets === variable.sets) === variable);
  const kept = variables.toSorted((a, b) => isOwn(b) - isOwn(a) || isFirst(b) - isFirst(a)).slice(0, MAX_VARIABLES);
  return variables.filter((variable) => kept.includes(variable));
}

/** The project's own rules among those that the browser applied, strongest first, and the custom properties behind them. */
export async function stylesFrom(root: string, { rules = [], variables = [] }: CommentContext, trail: TagTrail) {
  const texts = await sheetsNear(root, rules, variables, trail);
  const sheets = [...texts].map(([path, text]) => readSheet(path, text));
  const byShape = new Map<string, SourceRule[]>(rules.map(({ selector }) => [shapeOf(selector), []]));
  for (const rule of sheets.flatMap((sheet) => sheet.rules)) byShape.get(shapeOf(rule.selector))?.push(rule);

  const found = new Map<string, CodeExcerpt>();
  for (const built of rules) {
    const rule = best(byShape.get(shapeOf(built.selector)) ?? [], (source) => sameness(built, source, trail));
    if (!rule) continue;
    // Two selectors of one rule may both apply.
    const id = `${rule.path}:${rule.lastLine}`;
    if (found.has(id) || found.size === MAX_RULES) continue;
    found.set(id, codeOfRule(rule, linesOf(texts.get(rule.path) ?? "")));
  }

  const declared = sheets.flatMap((sheet) => sheet.declared);
  const named = variables.map((variable): NamedVariable => {
    const place = declarationOf(variable, declared, trail);
    return {
      name: variable.name,
      sets: variable.sets,
      value: variable.value,
      at: place && `${place.path}:${place.line}`,
    };
  });
  return { rules: [...found.values()], variables: mostUseful(named) };
}
