const WHITESPACE = /[\t\n\f\r ]+/.source;
/** A byte-order mark is one character in decoded text, and three in UTF-8 that was read as latin1. */
const BOM = /\uFEFF|\xEF\xBB\xBF/.source;
/** Browsers also end a comment at `<!-->`, `<!--->` and `--!>`. */
const COMMENT = /<!--(?:-?>|[\s\S]*?--!?>)/.source;
const XML_DECLARATION = /<\?[^>]*>/.source;
const SKIPPED = new RegExp([WHITESPACE, BOM, COMMENT, XML_DECLARATION].join("|"), "y");

/** The rest of a tag after its name. A quoted value may hold a `>`. */
const TAG_REST = /(?:[\s/](?:"[^"]*"|'[^']*'|[^"'>])*)?>/.source;
const OPENING = new RegExp(`<!doctype[^>]*>|<html${TAG_REST}|<(?<head>head)${TAG_REST}`, "iy");

const CUT_OFF_BOM = /^\xEF\xBB?$/;
/** No name that matters here is longer than `!doctype`. */
const CUT_OFF_NAME = /^<[!\w-]{0,8}$/;
const UNCLOSED = /^(<!--|<\?|<!doctype|<html[\s/]|<head[\s/])/i;

/** Whether text that is neither skipped nor an opening could still become one, once more of the page arrives. */
function isUnfinished(rest: string): boolean {
  return rest === "" || CUT_OFF_BOM.test(rest) || CUT_OFF_NAME.test(rest) || UNCLOSED.test(rest);
}

function matchAt(stickyPattern: RegExp, text: string, at: number): RegExpExecArray | null {
  stickyPattern.lastIndex = at;
  return stickyPattern.exec(text);
}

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
  let at = 0;
  while (true) {
    const opening = matchAt(OPENING, html, at);
    const token = opening ?? matchAt(SKIPPED, html, at);
    if (!token) return { at, isDocument, isSettled: !isUnfinished(html.slice(at)) };
    at += token[0].length;
    if (opening) isDocument = true;
    if (opening?.groups?.head) return { at, isDocument, isSettled: true };
  }
}
