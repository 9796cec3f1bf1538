import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { searchFiles } from "../../../git/search.ts";
import type { CommentContext, Rule, Variable } from "../../../review/context.ts";
import { type CodeExcerpt, excerptOf, linesOf } from "../excerpt.ts";
import type { TagTrail } from "../trail.ts";
import { classesOf, plainSelector, sameness, shapeOf } from "./same-rule.ts";
import { COMPONENT_EXTENSIONS, type DeclaredVariable, readSheet, SHEET_EXTENSIONS, type SourceRule } from "./sheet.ts";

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

/** Sass builds `.card__title` from `.card` and `&__title`, so a file is looked for by the first word of a class. */
function termsOf(rules: Rule[], variables: Variable[]): string[] {
  const firstWord = (name: string) => /^(el-|ant-)?[^_-]*/.exec(name)?.[0] ?? "";
  const classes = rules.flatMap(({ selector }) => classesOf(selector).map(firstWord).filter(Boolean));
  return [...new Set([...variables.map(({ name }) => `${name}:`), ...classes.map((word) => `.${word}`)])].slice(
    0,
    MAX_TERMS,
  );
}

async function sheetsNear(root: string, rules: Rule[], variables: Variable[], trail: TagTrail) {
  const [sheets, components] = await Promise.all([
    searchFiles(root, [":"], SHEET_EXTENSIONS),
    searchFiles(root, termsOf(rules, variables), [...SHEET_EXTENSIONS, ...COMPONENT_EXTENSIONS]),
  ]);
  const mentions = new Set(components);
  const rank = (path: string) => trail.nearness(path) + (mentions.has(path) ? 0.3 : 0);
  const own = trail.paths.filter((path) => COMPONENT_EXTENSIONS.some((extension) => path.endsWith(`.${extension}`)));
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

function declarationOf({ name, value, selector }: Variable, declared: DeclaredVariable[], trail: TagTrail): DeclaredVariable | undefined {
  const shape = selector && plainSelector(selector);
  return best(
    declared.filter((each) => each.name === name),
    (each) => {
      const isThere = each.selectors.some((own) => plainSelector(own) === shape);
      // Tailwind's `@theme` has no selector.
      const evidence = Number(isThere || each.selectors.length === 0) + Number(each.value === value);
      return evidence && evidence + trail.nearness(each.path);
    },
  );
}

/** The project's own rules among those that the browser applied, strongest first, and the custom properties behind them. */
export async function stylesFrom(root: string, { rules = [], variables = [] }: CommentContext, trail: TagTrail) {
  const texts = await sheetsNear(root, rules, variables, trail);
  const sheets = [...texts].map(([path, text]) => readSheet(path, text));
  const byShape = new Map<string, SourceRule[]>(rules.map(({ selector }) => [shapeOf(selector), []]));
  for (const sheet of sheets) for (const rule of sheet.rules) byShape.get(shapeOf(rule.selector))?.push(rule);

  const found = new Map<string, CodeExcerpt>();
  for (const built of rules) {
    const rule = best(byShape.get(shapeOf(built.selector)) ?? [], (source) => sameness(built, source, trail));
    // Two selectors of one rule may both apply.
    const id = rule && `${rule.path}:${rule.lastLine}`;
    if (!rule || !id || found.has(id) || found.size === MAX_RULES) continue;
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
  // Where some must go, the project's own stay, and then one for each property.
  const isFirstFor = (variable: NamedVariable) => named.find(({ sets }) => sets === variable.sets) === variable;
  const rank = (variable: NamedVariable) => (variable.at ? 2 : 0) + Number(isFirstFor(variable));
  const kept = named.toSorted((a, b) => rank(b) - rank(a)).slice(0, MAX_VARIABLES);
  return { rules: [...found.values()], variables: named.filter((variable) => kept.includes(variable)) };
}
