const TAG_REST = `(?:[\\s/](?:"[^"]*"|'[^']*'|[^"'>])*)?>`;
// A byte-order mark is here as one character, or as the three that UTF-8's bytes give in latin1.
const SKIPPED = /[\t\n\f\r \uFEFF]+|\xEF\xBB\xBF|<!--(?:-?>|[\s\S]*?--!?>)|<\?[^>]*>/y;
const OPENING = new RegExp(`<!doctype[^>]*>|<html${TAG_REST}|<(head)${TAG_REST}`, "iy");
const UNFINISHED = /^(?:\xEF\xBB?$|<[!\w-]{0,8}$|<!--|<\?|<!doctype|<(?:html|head)[\s/]|$)/i;

export interface ScriptPlace {
  /** After the doctype, `<html>` and `<head>`, as far as the page has them. Before the doctype would mean quirks mode. */
  at: number;
  /** Whether the page has any of the three. */
  isDocument: boolean;
  /** False if more of the page could move the place. */
  isSettled: boolean;
}

/** Where a script goes to be the first in a page, of which `html` may be only the start. */
export function scriptPlace(html: string): ScriptPlace {
  let isDocument = false;
  for (let at = 0; ; ) {
    SKIPPED.lastIndex = OPENING.lastIndex = at;
    const opening = OPENING.exec(html);
    const token = opening ?? SKIPPED.exec(html);
    if (!token) return { at, isDocument, isSettled: !UNFINISHED.test(html.slice(at, at + 12)) };
    at += token[0].length;
    isDocument ||= opening !== null;
    if (opening?.[1]) return { at, isDocument, isSettled: true };
  }
}
