import type * as Svelte from "svelte/compiler";
import { loadCompiler } from "./compiler.ts";
import { isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { type Mark, SOURCE_ATTRIBUTE } from "./marks.ts";

// Preprocessors have not run yet, and Svelte's parser refuses Sass or Less.
const FOREIGN_STYLE = /(?<=^[ \t]*<style\s[^>]*\blang=[^>]*>)[\s\S]*?(?=<\/style>)/gm;

const isFragment = (value: unknown): value is Svelte.AST.Fragment =>
  typeof value === "object" && value !== null && "type" in value && value.type === "Fragment";

function parse(code: string, file: string): Svelte.AST.Root | undefined {
  const compiler = loadCompiler<typeof Svelte>("svelte/compiler", file);
  try {
    const readable = code.replace(FOREIGN_STYLE, (style) => " ".repeat(style.length));
    return compiler.parse(readable, { modern: true });
  } catch {
    return undefined;
  }
}

/** Finds the elements of a Svelte component. One that does not parse has none. */
export function findInSvelte(code: string, path: string, file: string): Mark[] {
  const root = /<[a-z]/.test(code) ? parse(code, file) : undefined;
  const component = componentOfFile(path);
  const marks: Mark[] = [];
  function visit(fragment: Svelte.AST.Fragment) {
    for (const node of fragment.nodes) {
      if ((node.type === "RegularElement" || node.type === "SvelteElement") && isSeen(node.name)) {
        const tagged = node.attributes.some((attribute) => "name" in attribute && attribute.name === SOURCE_ATTRIBUTE);
        if (!tagged) marks.push({ start: node.start, at: node.start + 1 + node.name.length, component });
      }
      // Each kind of block has its own names for its branches.
      for (const value of Object.values(node)) if (isFragment(value)) visit(value);
    }
  }
  if (root) visit(root.fragment);
  return marks;
}
