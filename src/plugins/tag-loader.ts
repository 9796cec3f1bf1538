import { basename, join, sep } from "node:path";
import type { TaggedCode } from "../tagger/insert.ts";
import { type TagOptions, tagModule } from "../tagger/tag.ts";
import { documentWithScript, NEXT_DOCUMENT } from "./next-document.ts";
import type { ScriptAttributes } from "./overlay-script.ts";
import { taggablePath } from "./source-file.ts";

export interface LoaderOptions extends Pick<TagOptions, "dialect"> {
  root: string;
  /** The overlay's element, for a layout that renders `<html>`. */
  script?: string;
  /** The folder of Next.js's App Router. */
  appDir?: string;
  /** The overlay's attributes, for Next.js's own document. */
  documentScript?: ScriptAttributes;
  /**
   * A Next.js Pages Router folder with no document, and the code that adds the overlay from each of its pages where
   * the loader does not get Next.js's own document: on the edge runtime, and under Turbopack before Next.js 16.
   */
  pages?: { dir: string; loader: string };
}

interface LoaderContext {
  resourcePath: string;
  resourceQuery?: string;
  loaders?: { path: string }[];
  _module?: { type?: string };
  getOptions(): LoaderOptions;
  callback(error: null, code: string, map?: TaggedCode["map"]): void;
}

const ROUTE_FILE = /^(page|layout|template|loading|default|not-found|forbidden|unauthorized)\.[jt]sx?$/;

/** Whether Next.js renders a file as the root of a part of the page. A folder that starts with `_` holds no routes. */
function isRouteRoot(file: string, appDir: string | undefined): boolean {
  const isRouted = appDir !== undefined && file.startsWith(appDir + sep) && !file.includes(`${sep}_`, appDir.length);
  return isRouted && ROUTE_FILE.test(basename(file));
}

const TEXT_QUERY = /[?&](raw|url)(&|$)/;
const TEXT_LOADER = /[\\/](raw|file|url)-loader[\\/]/;

/** Whether the app gets the file's text or a copy of it, as a page that shows an example's code does. */
function isAsset({ resourceQuery = "", loaders = [], _module }: LoaderContext): boolean {
  const hasTextLoader = loaders.some(({ path }) => TEXT_LOADER.test(path));
  return hasTextLoader || TEXT_QUERY.test(resourceQuery) || !!_module?.type?.startsWith("asset");
}

/** The tagger as a loader, for webpack and Turbopack. */
export default function tagLoader(this: LoaderContext, source: string, inputMap?: TaggedCode["map"]): void {
  if (isAsset(this)) {
    this.callback(null, source, inputMap);
    return;
  }
  const { root, pages, appDir, documentScript, ...options } = this.getOptions();
  const file = this.resourcePath;
  if (documentScript && NEXT_DOCUMENT.test(file)) {
    this.callback(null, documentWithScript(source, documentScript), inputMap);
    return;
  }
  const path = taggablePath(root, file, source);
  const tagged = path ? tagModule(source, { ...options, file, path, isRoot: isRouteRoot(file, appDir) }) : undefined;
  const isPage = pages && file.startsWith(pages.dir + sep) && !file.startsWith(join(pages.dir, "api") + sep);
  const code = tagged?.code ?? source;
  this.callback(null, isPage ? `${code}\n;${pages.loader}` : code, tagged?.map ?? inputMap);
}
