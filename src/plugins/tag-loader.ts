import { join, sep } from "node:path";
import type { Tagged } from "../tagger/marks.ts";
import { type TagOptions, tagModule } from "../tagger/tag.ts";
import { taggablePath } from "./source-file.ts";

export interface LoaderOptions extends Pick<TagOptions, "dialect" | "hasServerComponents"> {
  root: string;
  /** The overlay's element, for a layout that renders `<html>`. */
  script?: string;
  /** A Next.js Pages Router folder with no document, and the code that adds the overlay from each of its pages. */
  pages?: { dir: string; loader: string };
}

interface LoaderContext {
  resourcePath: string;
  getOptions(): LoaderOptions;
  callback(error: null, code: string, map?: Tagged["map"]): void;
}

/** The tagger as a loader, for webpack and Turbopack. */
export default function tagLoader(this: LoaderContext, source: string, inputMap?: Tagged["map"]): void {
  const { root, pages, ...options } = this.getOptions();
  const file = this.resourcePath;
  const path = taggablePath(root, file, source);
  const tagged = path ? tagModule(source, { ...options, file, path }) : undefined;
  const isPage = pages && file.startsWith(pages.dir + sep) && !file.startsWith(join(pages.dir, "api") + sep);
  this.callback(null, (tagged?.code ?? source) + (isPage ? `\n;${pages.loader}` : ""), tagged?.map ?? inputMap);
}
