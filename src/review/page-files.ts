import { appFolderOf } from "./app.ts";
import type { CommentContext } from "./context.ts";

/** What the app and the address of a comment's page say about the files of a repository. */
export interface PageFiles {
  /** Whether a file is in the app's folder. Every file is, if the app is not known or is at the root. */
  isInApp(path: string): boolean;
  /** Whether a file belongs to another app, which may well have the same words and selectors. */
  isInOtherApp(path: string): boolean;
  /** Whether a file is the Markdown that the address is named after. */
  isContent(path: string): boolean;
}

const STORYBOOK = /(^|\/)\.storybook$/;
/** Captures what a site makes a page's address from: the path within its pages, or within one of its collections. */
const CONTENT_FILE = /(?:^|\/)(?:pages|(?:content|data)(?:\/[^/]+)?)\/(.+)\.mdx?$/;

function isNamedAfter(pathname: string, path: string): boolean {
  const slug = CONTENT_FILE.exec(path)?.[1]?.replace(/(^|\/)index$/, "");
  if (slug === undefined) return false;
  const page = pathname.replace(/(\/index)?\.html$|\/$/, "").toLowerCase();
  // A base path or a collection's name may come first.
  return slug ? page.endsWith(`/${slug.toLowerCase()}`) : page === "";
}

/** `drawnBy` are the files of the element's tags. An app that one of them is in has a part in the page. */
export function pageFilesOf({ app = ".", url = "" }: CommentContext, drawnBy: string[]): PageFiles {
  const folder = app.replace(STORYBOOK, "") || ".";
  const ownApps = [folder, ...drawnBy].map(appFolderOf);
  // A Storybook may show the stories of any app, and only an element's tags tell whose this one is.
  const knowsApps = appFolderOf(folder) !== undefined && (!STORYBOOK.test(app) || drawnBy.length > 0);
  const isInApp = (path: string) => folder === "." || path.startsWith(`${folder}/`);
  const pathname = URL.canParse(url) ? new URL(url).pathname : undefined;
  return {
    isInApp,
    isInOtherApp(path) {
      const other = appFolderOf(path);
      return knowsApps && other !== undefined && !ownApps.includes(other);
    },
    isContent: (path) => pathname !== undefined && isInApp(path) && isNamedAfter(pathname, path),
  };
}
