import { withoutBom } from "./bom.ts";
import { insert, type TaggedCode } from "./insert.ts";
import { findInJsx, mayHoldJsx, parseJsx } from "./jsx.ts";
import { intoHead, isShell } from "./jsx-document.ts";
import type { JsxDialect } from "./jsx-use.ts";
import { type Findings, insertionsFor } from "./marks.ts";
import { carryUses } from "./server-root.ts";
import { findInSvelte } from "./svelte.ts";
import { findInVue } from "./vue.ts";

/** The modules that can hold elements. A `.ts` file cannot: there `<T>` is a cast. */
export const TAGGABLE = /\.(js|cjs|mjs|jsx|tsx|vue|svelte)$/;

export interface TagOptions {
  /** The file on disk, which the source map names. */
  file: string;
  /** Its path from the repository's root, which the tags name. */
  path: string;
  /** The overlay's script element, for a framework whose `<html>` is written in JSX. */
  script?: string | undefined;
  /** The project's dialect of JSX, for a file whose imports do not tell. The default is React's. */
  dialect?: JsxDialect | undefined;
  /** Set for a page or a layout of Next.js, whose default export is a server component. */
  isRoot?: boolean | undefined;
}

function findInScript(code: string, options: TagOptions): Findings | undefined {
  const { file, path, script, dialect = "react", isRoot } = options;
  const program = isRoot || mayHoldJsx(code) ? parseJsx(code, file.endsWith(".tsx") ? "tsx" : "jsx") : undefined;
  if (!program) return undefined;
  const { marks, support, documents } = findInJsx(program, code, path, dialect);
  const scripts = script && isShell(path) ? documents.flatMap((document) => intoHead(document, script, code)) : [];
  return { marks, support: [...scripts, ...(isRoot ? carryUses(program, code) : []), ...support] };
}

function find(code: string, options: TagOptions): Findings | undefined {
  const { file, path } = options;
  if (file.endsWith(".vue")) return findInVue(code, path, file);
  return file.endsWith(".svelte") ? findInSvelte(code, path, file) : findInScript(code, options);
}

/**
 * Writes each element's file, line and column on it, and records where each component is used. Gives nothing when there
 * is nothing to change, or when the file does not parse.
 */
export function tagModule(source: string, options: TagOptions): TaggedCode | undefined {
  if (!TAGGABLE.test(options.file)) return undefined;
  const code = withoutBom(source);
  const found = find(code, options);
  const insertions = found ? [...insertionsFor(found.marks, code, options.path), ...found.support] : [];
  return insertions.length ? insert(code, insertions, options.file) : undefined;
}
