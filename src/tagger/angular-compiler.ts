import { loadCompiler } from "./compiler.ts";

/** A node from Angular's HTML parser. An element has `attrs`, a block such as `@if` has `parameters`, and text has `tokens`. */
export interface AngularNode {
  name?: string;
  value?: string;
  attrs?: { name: string; value: string }[];
  parameters?: unknown[];
  tokens?: unknown[];
  /** The cases of a plural or a choice. */
  cases?: unknown[];
  children?: AngularNode[];
  startSourceSpan?: { start: { offset: number } };
}

interface AngularSelector {
  setElement(name: string): void;
  addAttribute(name: string, value: string): void;
  addClassName(name: string): void;
}

/** What Maple uses of `@angular/compiler`, which is the project's package and not Maple's. */
export interface AngularCompiler {
  HtmlParser: new () => {
    parse(code: string, url: string, options: object): { rootNodes: AngularNode[]; errors: unknown[] };
  };
  CssSelector: { new (): AngularSelector; parse(selector: string): AngularSelector[] };
  SelectorMatcher: new () => {
    addSelectables(selectors: AngularSelector[], name: string): void;
    match(selector: AngularSelector, onMatch: (selector: AngularSelector, name: string) => void): boolean;
  };
}

export const angularCompilerFor = (file: string) => loadCompiler<AngularCompiler>("@angular/compiler", file);
