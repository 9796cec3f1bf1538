import { screenWords } from "../../capture/screen-words.ts";
import type { Comment } from "../../review/comment.ts";
import type { CommentContext } from "../../review/context.ts";
import { REDACTED } from "../../review/secrets/mask.ts";
import { withhold, withoutQuotes } from "../../review/withhold.ts";
import type { CommentDraft } from "../state/drafts.ts";

type Described = Pick<CommentDraft, "anchor" | "context">;

/** The parts of a context that quote nothing of this page, or of those that led to it. */
const WORDLESS: (keyof CommentContext)[] = [
  "app",
  "story",
  "viewportWidth",
  "viewportHeight",
  "contentWidth",
  "devicePixelRatio",
  "colorScheme",
  "locale",
  "shown",
  "preferences",
  "mock",
  "scroll",
  "box",
  "styles",
  "background",
  "rules",
  "variables",
  "hovered",
];

/** Whether its author kept all or a part of the screenshot to themselves. */
export const isWithheld = ({ context }: Comment) => ["removed", "blurred"].includes(context?.screenshot ?? "");

/** The path and the hash route, in pieces. Parameters are left out, since they often repeat what a page shows. */
function segmentsOf(address: string): string[] {
  const { pathname, hash } = new URL(address, location.href);
  const route = /^#!?\/[^?]*/.exec(hash)?.[0] ?? "";
  return (pathname + route).split(/(?=[/#])/);
}

/** The new address, still without the segments that the old one lost, for as far as the two run alike. */
function addressAfter(old: string | undefined, address: string): string {
  const before = old && URL.canParse(old) ? segmentsOf(old) : [];
  let runsAlike = true;
  const segments = segmentsOf(address).map((segment, at) => {
    const was = before[at] ?? "";
    runsAlike &&= was.includes(REDACTED) || was === segment;
    return runsAlike ? was : segment;
  });
  return location.origin + segments.join("");
}

/** Nobody knows any longer which words were blurred, so every word of the page is taken for one. */
function withoutWords({ anchor, context }: Described, old: Comment): Described {
  const wordless = Object.fromEntries(Object.entries(context).filter(([name]) => WORDLESS.includes(name)));
  const url = addressAfter(old.context?.url, context.url ?? "/") + (context.story ? `?id=${context.story}` : "");
  const fromText = screenWords().map(({ text }) => text);
  return withhold({ anchor: withoutQuotes(anchor), context: { ...wordless, url } }, { fromText, fromPath: [] });
}

/** A new place, without what the comment's author withheld at the old one. */
export function withholdAgain(place: Described, comment: Comment): Described {
  const screenshot = isWithheld(comment) ? comment.context?.screenshot : place.context.screenshot;
  const { anchor, context } = screenshot === "blurred" ? withoutWords(place, comment) : place;
  return { anchor, context: { ...context, screenshot } };
}
