import type { ToProxy } from "./addresses.ts";

const COMMENT = String.raw`/\*[\s\S]*?(?:\*/|$)`;
const ESCAPE = String.raw`\\[\s\S]`;

/** In Shift JIS, GBK and Big5, the second byte of a string's last character may be that of a backslash. */
const lastDoubleByte = (quote: string) => String.raw`(?<=[\x81-\xfe])\\(?=${quote}\s*[;},)!])`;
const stringIn = (quote: string) =>
  String.raw`${quote}(?:[^${quote}\\\n]+|${lastDoubleByte(quote)}|\\\r\n|${ESCAPE})*${quote}?`;

const TOKEN = new RegExp(
  [
    COMMENT,
    ESCAPE,
    `(?<string>${stringIn('"')}|${stringIn("'")})`,
    String.raw`(?<![\w-])(?<opening>url\(\s*)(?<bare>[^\s"')](?:[^\\)]+|${ESCAPE})*)\)?`,
    String.raw`(?<![\w-])(?<call>[\w-]*)\(`,
    String.raw`(?<before>@import|@namespace|\[\s*(?:href|src)\s*\^?=)`,
    String.raw`[);{}\]]`,
  ].join("|"),
  "gi",
);

const TAKES_ADDRESSES = /^(url|src|image|(-webkit-)?image-set)$/i;
/** Some generators escape every sign in an address, as in `https\:\/\/`. */
const ESCAPED_SIGN = /\\([:/.-])/g;

function rewritten(address: string, toProxy: ToProxy): string {
  const plain = address.replace(ESCAPED_SIGN, "$1");
  const moved = toProxy(plain);
  return moved === plain ? address : moved;
}

/**
 * CSS with the site's addresses turned into the proxy's. A string counts only where it is an address, so that text in
 * `content` stays. A selector on `href` or `src` changes along with the attributes that it is to match.
 */
export function rewriteStyle(css: string, toProxy: ToProxy): string {
  const calls: string[] = [];
  let follows: string | undefined;

  return css.replace(TOKEN, (token: string, ...rest) => {
    const { string, opening, bare, call, before }: Record<string, string | undefined> = rest.at(-1);
    // A namespace only looks like an address.
    const isName = follows === "@namespace";
    if (opening && bare)
      return isName ? token : opening + rewritten(bare, toProxy) + token.slice((opening + bare).length);
    if (string) {
      const isAddress = TAKES_ADDRESSES.test(calls.at(-1) ?? "");
      if (isName || !(isAddress || follows)) return token;
      const [, quote, address = "", end] = /^(.)(.*?)(\1?)$/s.exec(string) ?? [];
      return quote + rewritten(address, toProxy) + end;
    }
    if (before) follows = before.toLowerCase();
    else if (call !== undefined) calls.push(call);
    else if (token === ")") calls.pop();
    else if ([";", "{", "}", "]"].includes(token)) follows = undefined;
    return token;
  });
}
