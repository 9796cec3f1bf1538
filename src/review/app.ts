import type { Comment } from "./comment.ts";

/** By convention these folders hold one app each. Any other folder may hold a package that several apps share. */
const APP_FOLDER = /^(.*?\/)??apps\/[^/]+/;

export const appFolderOf = (path?: string) => path?.match(APP_FOLDER)?.[0];

/**
 * The app that a comment belongs to, if that is known to be another than `here`. A comment that names no app is told
 * by its files, but only where one of them is in another app's folder, and none in this one's.
 */
export function otherAppOf({ context, anchor = {} }: Pick<Comment, "context" | "anchor">, here?: string) {
  if (context?.app) return here && context.app !== here ? context.app : undefined;
  const own = appFolderOf(here);
  const folders = [anchor, anchor.place, ...(anchor.usedAt ?? [])].map((place) => appFolderOf(place?.source));
  return own && !folders.includes(own) ? folders.findLast(Boolean) : undefined;
}

/** How a sentence names an app. */
export const appLabel = (app: string) => (app === "." ? "the app at the repository's root" : app);
