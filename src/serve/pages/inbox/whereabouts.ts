import type { Comment } from "../../../review/comment.ts";
import { sourceOf } from "../../../review/describe.ts";
import { webPage } from "../../../review/hosts.ts";

/** The path in a fragment such as `#/orders?page=2`. */
const HASH_ROUTE = /^#!?(\/[^?]+)/;

function readable(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** Names a comment's page by its story, or by its path and hash route. Each deployment has its own origin. */
export function pageNameOf({ context }: Comment): string | undefined {
  const url = webPage(context?.url);
  if (context?.story || !url) return context?.story;
  const route = HASH_ROUTE.exec(url.hash)?.[1];
  return readable((url.pathname.replace(/\/(index\.html)?$/, "") || "/") + (route ? `#${route}` : ""));
}

export const placeOf = ({ anchor }: Comment) => sourceOf(anchor) ?? anchor?.component;
