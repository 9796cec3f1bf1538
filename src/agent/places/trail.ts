import { posix } from "node:path";
import type { CommentContext } from "../../review/context.ts";
import { type PageFiles, pageFilesOf } from "../../review/page-files.ts";
import { endOfBlock, indentOf } from "./excerpt.ts";
import type { CheckoutSpot } from "./spot.ts";

/** The tags that led to an element, which tell which of several lines with the same words or selector is its own. */
export interface TagTrail {
  paths: string[];
  page: PageFiles;
  /** The text of those tags, with what is inside them. */
  tags: string[];
  /** The position on the trail of the first tag that a line is part of, or -1. */
  tagAround(path: string, line: number): number;
  /** Whether a line is in a constant that one of those tags reads, as a table reads its columns. */
  isRead(path: string, line: number): boolean;
  imports(path: string): boolean;
  /** From 0 to 1: how likely a file is to have to do with the element. */
  nearness(path: string): number;
}

const SPECIFIER = /(?:\bfrom|\bimport|\brequire|\bsrc=)\s*\(?\s*["']([^"'\n]+)["']/g;
const SOURCE_EXTENSION = /\.([cm]?[jt]sx?|json|vue|svelte|astro)$/;
/** An Angular component is a script, a template and a style sheet that share their name. */
const COMPONENT_PART = /\.(ts|html|css|scss|sass|less)$/;
const TOP_LEVEL_CONSTANT = /^(?:export )?const (\w+)/;
/** A `<template>` renders nothing of its own, so what is in one belongs to the tag around it. */
const OPENS_TAG = /^\s*<(?!template)\w/;

const TOOL_FOLDER = /(^|\/)(tests?|e2e|cypress|__tests__|__snapshots__|\.github|\.storybook)\//;
const TEST_FILE = /\.(test|spec|stories|cy)\./;
const DOTFILE_OR_MANIFEST = /(^|\/)(\.[^/]+|package\.json)$/;
/** `README.md`, `CHANGELOG.md` and the like. */
const PROJECT_DOCUMENT = /(^|\/)[A-Z]{4,}[^/]*\.md$/;

/** Tests, stories and documents repeat an app's words and styles, and are never what the page shows. */
const isAside = (path: string) =>
  [TOOL_FOLDER, TEST_FILE, DOTFILE_OR_MANIFEST, PROJECT_DOCUMENT].some((pattern) => pattern.test(path));

/** What `nearness` gives for a file, by how it is tied to the element. */
export const NEARNESS = {
  onTrail: 1,
  imported: 0.85,
  /** The file of what the reviewer pressed last, or one that it imports. */
  behindPress: 0.8,
  /** The Markdown that the page's address is named after. */
  pageContent: 0.8,
  /** Any file of the app, when the element has no trail. */
  unknown: 0.5,
  /** Any other file then, such as one of a package that apps share. */
  outsideApp: 0.38,
  unrelated: 0.3,
  /** The most that an unrelated file gains by sharing its folders with a file on the trail. */
  sharedFoldersBonus: 0.3,
};

const componentOf = (path: string) => path.replace(COMPONENT_PART, "");
const stemOf = (path: string) => path.replace(SOURCE_EXTENSION, "").replace(/\/index$/, "");

/** What a file's imports end in. An alias such as `@/` or `$lib/` stands for some folder, so only the rest counts. */
function importsOf({ path, lines }: CheckoutSpot): string[] {
  return [...lines.join("\n").matchAll(SPECIFIER)].flatMap(([, specifier = ""]) => {
    if (specifier.startsWith(".")) return stemOf(posix.join(posix.dirname(path), specifier));
    return specifier.includes("/") ? stemOf(specifier.slice(specifier.indexOf("/") + 1)) : [];
  });
}

const isAmong = (path: string, ends: string[]) => ends.some((end) => `/${stemOf(path)}`.endsWith(`/${end}`));

/** The share of a file's folders that another file is in too. */
function sharedFolders(path: string, other: string): number {
  const own = path.split("/").slice(0, -1);
  const others = other.split("/").slice(0, -1);
  const differsAt = own.findIndex((folder, index) => folder !== others[index]);
  return ((differsAt < 0 ? own.length : differsAt) + 1) / (Math.max(own.length, others.length) + 1);
}

/** Whether a line within a tag belongs to another tag inside that one. */
function isInOtherTag({ lines, line: start }: CheckoutSpot, line: number): boolean {
  let indent = Number.POSITIVE_INFINITY;
  for (const text of lines.slice(start, line).reverse()) {
    if (!text.trim() || indentOf(text) >= indent) continue;
    if (OPENS_TAG.test(text)) return true;
    indent = indentOf(text);
  }
  return false;
}

/** `pressed` is what the reviewer pressed last. The words of a toast, for one, are usually written near it. */
export function trailOf(spots: CheckoutSpot[], pressed?: CheckoutSpot, context: CommentContext = {}): TagTrail {
  const paths = [...new Set(spots.map(({ path }) => path))];
  const spans = spots.map((spot) => ({ ...spot, end: endOfBlock(spot.lines, spot.line) }));
  const tags = spans.map(({ lines, line, end }) => lines.slice(line - 1, end).join("\n"));
  const imported = spots.flatMap(importsOf);
  const components = paths.filter((path) => COMPONENT_PART.test(path)).map(componentOf);
  const page = pageFilesOf(context, paths);
  // An alias fits the same file in every app, so only a relative import leads into another.
  const isOutOfReach = (path: string) => page.isInOtherApp(path) && !imported.includes(stemOf(path));
  const imports = (path: string) =>
    !isOutOfReach(path) && (isAmong(path, imported) || components.includes(componentOf(path)));
  const behindPress = pressed ? [stemOf(pressed.path), ...importsOf(pressed)] : [];

  const known = new Map<string, number>();
  function measure(path: string): number {
    if (paths.includes(path)) return NEARNESS.onTrail;
    if (isOutOfReach(path)) return 0;
    if (imports(path)) return NEARNESS.imported;
    if (isAmong(path, behindPress)) return NEARNESS.behindPress;
    if (isAside(path)) return 0;
    if (page.isContent(path)) return NEARNESS.pageContent;
    if (paths.length === 0) return page.isInApp(path) ? NEARNESS.unknown : NEARNESS.outsideApp;
    const shared = Math.max(...paths.map((other) => sharedFolders(path, other)));
    return NEARNESS.unrelated + NEARNESS.sharedFoldersBonus * shared;
  }

  return {
    paths,
    page,
    tags,
    isRead(path, line) {
      const above = spots.find((spot) => spot.path === path)?.lines.slice(0, line);
      const statement = above?.findLast((text) => /^\w/.test(text)) ?? "";
      const name = TOP_LEVEL_CONSTANT.exec(statement)?.[1];
      return name !== undefined && tags.some((tag) => tag.includes(`={${name}}`) || tag.includes(`="${name}"`));
    },
    tagAround: (path, line) =>
      spans.findIndex((span, index) => {
        const isWithin = span.path === path && span.line <= line && line <= span.end;
        // What is inside the element's own tag may describe it, as a select's options do. Further out it is a sibling.
        return isWithin && (index === 0 || !isInOtherTag(span, line));
      }),
    imports,
    nearness(path) {
      if (!known.has(path)) known.set(path, measure(path));
      return known.get(path) ?? 0;
    },
  };
}
