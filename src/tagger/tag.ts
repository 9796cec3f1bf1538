import { findInJsx } from "./jsx.ts";
import { intoHead, isShell } from "./jsx-document.ts";
import { attributesFor, type Insertion, insert, type Tagged, withoutBom } from "./marks.ts";
import { findInSvelte } from "./svelte.ts";
import { findInVue } from "./vue.ts";

/** The modules that can hold elements. A `.ts` file cannot: there `<T>` is a cast. */
export const TAGGABLE = /\.([cm]?js|[jt]sx|vue|svelte)$/;

export interface TagOptions {
  /** The file on disk, which the source map names. */
  file: string;
  /** Its path from the repository's root, which the tags name. */
  path: string;
  /** The overlay's script element, for a framework whose `<html>` is written in JSX. */
  script?: string | undefined;
}

function insertionsFor(code: string, { file, path, script }: TagOptions): Insertion[] {
  if (file.endsWith(".vue")) return attributesFor(findInVue(code, path, file), code, path);
  if (file.endsWith(".svelte")) return attributesFor(findInSvelte(code, path, file), code, path);
  const { marks, documents } = findInJsx(code, path, file.endsWith(".tsx") ? "tsx" : "jsx");
  const scripts = script && isShell(path) ? documents.flatMap((document) => intoHead(document, script, code)) : [];
  return [...attributesFor(marks, code, path), ...scripts];
}

/** Writes each element's file, line and column on it. Gives nothing when there is nothing to change. */
export function tagModule(source: string, options: TagOptions): Tagged | undefined {
  if (!TAGGABLE.test(options.file)) return undefined;
  const code = withoutBom(source);
  const insertions = insertionsFor(code, options);
  return insertions.length ? insert(code, insertions, options.file) : undefined;
}
