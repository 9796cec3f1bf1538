import type { AtRule, Container, Rule } from "postcss";
import { parse as parseScss } from "postcss-scss";
import { parse as parseIndented } from "sugarss";
import { selectorsOf, splitOutside } from "../../../review/selector-list.ts";

/** One selector of a rule in the project's source, with its nesting written out. */
export interface SourceRule {
  path: string;
  line: number;
  /** Where its declarations start, which in a long list of selectors is far from `line`. */
  bodyLine: number;
  lastLine: number;
  selector: string;
  properties: string[];
  /** It takes more declarations from elsewhere, by `@apply`, `@include`, `@extend` or `composes`. */
  hasMore: boolean;
  /** The parameters of the `@media`, `@container` or mixin around it. */
  condition: string | undefined;
  /** How a build changes its selector. */
  kind: "global" | "module" | "scoped";
}

/** Where a custom property is given a value. */
export interface DeclaredVariable {
  path: string;
  line: number;
  name: string;
  value: string;
  selectors: string[];
}

export interface SourceSheet {
  rules: SourceRule[];
  declared: DeclaredVariable[];
}

export const SHEET_EXTENSIONS = ["css", "scss", "sass", "less", "pcss", "postcss"];
export const COMPONENT_EXTENSIONS = ["vue", "svelte", "astro", "html"];

interface Block {
  css: string;
  linesBefore: number;
  kind: SourceRule["kind"];
  isIndented: boolean;
}

const STYLE_BLOCK = /(?<tag><style\b[^>]*>)(?<css>.*?)<\/style>/gs;
/** The first of the styles that an Angular component has in its script. */
const INLINE_STYLES = /(?<before>\bstyles\s*:\s*\[?\s*(?<quote>[`'"]))(?<css>.*?)\k<quote>/gs;
/** Sass's `#{$name}` or `#{&}`. */
const INTERPOLATION = /#\{([$&][\w-]*)\}/g;
const CONDITIONAL_AT_RULES = ["media", "container", "include"];

export const isComponentFile = (path: string) =>
  COMPONENT_EXTENSIONS.some((extension) => path.endsWith(`.${extension}`));

function kindOfBlock(path: string, styleTag: string): SourceRule["kind"] {
  if (/\bmodule\b/.test(styleTag)) return "module";
  if (/\bis:(global|inline)\b/.test(styleTag)) return "global";
  const isScopedByDefault = path.endsWith(".svelte") || path.endsWith(".astro");
  return isScopedByDefault || /\bscoped\b/.test(styleTag) ? "scoped" : "global";
}

const breaksIn = (text: string) => text.split("\n").length - 1;

function blocksOf(path: string, text: string): Block[] {
  if (path.endsWith(".ts")) {
    return [...text.matchAll(INLINE_STYLES)].map(({ groups, index }) => {
      const { before = "", css = "" } = groups ?? {};
      return { css, linesBefore: breaksIn(text.slice(0, index) + before), kind: "global", isIndented: false };
    });
  }
  if (!isComponentFile(path)) {
    const kind = /\.module\.\w+$/.test(path) ? "module" : "global";
    return [{ css: text, linesBefore: 0, kind, isIndented: path.endsWith(".sass") }];
  }
  return [...text.matchAll(STYLE_BLOCK)].map(({ groups, index }) => {
    const { tag = "", css = "" } = groups ?? {};
    return {
      css,
      linesBefore: breaksIn(text.slice(0, index) + tag),
      kind: kindOfBlock(path, tag),
      isIndented: /lang=["']?sass/.test(tag),
    };
  });
}

/** A selector, and the line that has its last part. */
type Placed = { selector: string; line: number };

function readBlock(path: string, { css, linesBefore, kind, isIndented }: Block, sheet: SourceSheet): void {
  const constants = new Map([["&", "&"]]);
  const lineOf = (node: { source?: { start?: { line: number } } }) => linesBefore + (node.source?.start?.line ?? 1);

  function placedIn(rule: Rule, parents: Placed[] | undefined): Placed[] {
    const list = rule.selector.replace(INTERPOLATION, (whole, name) => constants.get(name) ?? whole);
    const outer = parents?.map(({ selector }) => selector);
    let from = 0;
    return splitOutside(list, ",").flatMap((own) => {
      const at = list.indexOf(own, from);
      from = at + own.length;
      return selectorsOf(own, outer).map((selector) => ({
        selector,
        line: lineOf(rule) + breaksIn(list.slice(0, at)),
      }));
    });
  }

  function visit(container: Container, placed: Placed[] | undefined, condition: string | undefined) {
    const properties: string[] = [];
    let hasMore = false;
    for (const node of container.nodes ?? []) {
      if (node.type === "rule") visit(node, placedIn(node, placed), condition);
      else if (node.type === "atrule") {
        if (!node.nodes) hasMore = true;
        visitAtRule(node, placed, condition);
      } else if (node.type === "decl") {
        const { prop: name, value } = node;
        if (name.startsWith("$")) constants.set(name, value.replace(/\s*!default|["']/g, ""));
        else if (name === "composes") hasMore = true;
        else properties.push(name);
        const selectors = placed?.map(({ selector }) => selector) ?? [];
        if (name.startsWith("--")) sheet.declared.push({ path, line: lineOf(node), name, value, selectors });
      }
    }
    if (properties.length === 0 && !hasMore) return;
    const lastLine = linesBefore + (container.source?.end?.line ?? 1);
    const bodyLine = container.first ? lineOf(container.first) : lastLine;
    for (const each of placed ?? []) {
      sheet.rules.push({ path, ...each, bodyLine, lastLine, properties, hasMore, condition, kind });
    }
  }

  function visitAtRule(rule: AtRule, placed: Placed[] | undefined, condition: string | undefined) {
    if (!rule.nodes || rule.name.endsWith("keyframes")) return;
    if (rule.name === "at-root" && rule.params) {
      const selector = rule.params.replaceAll("#{&}", "&");
      const outer = selector.includes("&") ? placed?.map((each) => each.selector) : undefined;
      const own = selectorsOf(selector, outer).map((each) => ({ selector: each, line: lineOf(rule) }));
      visit(rule, own, condition);
    } else {
      visit(rule, placed, CONDITIONAL_AT_RULES.includes(rule.name) ? rule.params : condition);
    }
  }

  const parse = isIndented ? parseIndented : parseScss;
  visit(parse(css, { map: false }), undefined, undefined);
}

/** The rules of a style sheet, or of a component's `<style>` blocks. SCSS's parser reads CSS and most of Less too. */
export function readSheet(path: string, text: string): SourceSheet {
  const sheet: SourceSheet = { rules: [], declared: [] };
  for (const block of blocksOf(path, text)) {
    try {
      readBlock(path, block, sheet);
    } catch {
      // A sheet that does not parse names no line, and the build reports it.
    }
  }
  return sheet;
}
