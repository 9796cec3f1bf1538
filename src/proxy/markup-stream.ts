import type { MarkupEdit } from "./page-bytes.ts";
import { readTag, type WrittenTag } from "./tag.ts";

export interface MarkupVisitor {
  /** Gives the text for an opening tag. */
  tag(tag: WrittenTag): string;
  /** Gives the text for all that is inside a `<style>`. */
  style(css: string): string;
}

/** What looks like a tag inside these is text. */
const TEXT_ELEMENTS = ["script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes"];
const FOREIGN_ROOTS = ["svg", "math"];

const MARKUP_START = /<(?:!--|!\[CDATA\[|\/?[a-z])/gi;
const NAME_END = String.raw`(?=[\t\n\f\r />])`;
/** In a script, `<!--` and then `<script` make the next `</script` part of the code, as `document.write` needs. */
const SCRIPT_SIGN = new RegExp(`<!(?=--)|-->|</?script${NAME_END}`, "gi");
/** An end of the text so far that more text could turn into one of the signs that are looked for. */
const CUT_OFF_SIGN = /(?:<[!/]?[\w[-]{0,8}|--?!?|\]\]?)$/;
const LONGEST_SIGN = 10;

function find(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** Where the text stops being certain, whatever follows it. */
function certainUpTo(text: string, from: number): number {
  const tail = text.slice(Math.max(from, text.length - LONGEST_SIGN));
  return text.length - (CUT_OFF_SIGN.exec(tail)?.[0].length ?? 0);
}

/**
 * Hands a page's tags and styles to a visitor as the page streams, and passes on text, comments and scripts as they
 * are. It holds back only what a browser could not use yet. In XML, any element may close itself.
 */
export function visitMarkup(visitor: MarkupVisitor, isXml = false): MarkupEdit {
  let held = "";
  let at = 0;
  let ready = "";
  let foreignDepth = 0;
  /** Each state reads on from `at`, and says whether it can go on without more text. */
  let state: () => boolean = inMarkup;

  function passTo(end: number) {
    ready += held.slice(at, end);
    at = end;
  }

  function waitForMore(): false {
    passTo(certainUpTo(held, at));
    return false;
  }

  function resumeMarkupAt(end: number): true {
    passTo(end);
    state = inMarkup;
    return true;
  }

  const until = (ending: RegExp) => () => {
    const end = find(ending, held, at);
    return end ? resumeMarkupAt(end.index) : waitForMore();
  };

  const closingOf = (name: string) => new RegExp(`</${name}${NAME_END}`, "gi");

  function inStyle(): boolean {
    const end = find(closingOf("style"), held, at);
    if (!end) return false;
    ready += visitor.style(held.slice(at, end.index));
    at = end.index;
    return resumeMarkupAt(at);
  }

  function inScript() {
    let depth: "code" | "comment" | "inner script" = "code";
    return () => {
      const sign = find(SCRIPT_SIGN, held, at);
      if (!sign) return waitForMore();
      const text = sign[0].toLowerCase();
      if (text === "</script" && depth !== "inner script") return resumeMarkupAt(sign.index);
      if (text === "-->") depth = "code";
      else if (text === "</script" || (text === "<!" && depth === "code")) depth = "comment";
      else if (text === "<script" && depth === "comment") depth = "inner script";
      passTo(sign.index + text.length);
      return true;
    };
  }

  function enter({ name, closesItself }: WrittenTag) {
    if (closesItself && (isXml || foreignDepth > 0 || FOREIGN_ROOTS.includes(name))) return;
    if (FOREIGN_ROOTS.includes(name)) foreignDepth++;
    else if (FOREIGN_ROOTS.some((root) => name === `/${root}`)) foreignDepth = Math.max(0, foreignDepth - 1);
    else if (name === "script") state = inScript();
    else if (name === "style") state = inStyle;
    else if (name === "plaintext") state = waitForMore;
    else if (TEXT_ELEMENTS.includes(name)) state = until(closingOf(name));
  }

  function inMarkup(): boolean {
    const start = find(MARKUP_START, held, at);
    if (!start) return waitForMore();
    passTo(start.index);
    if (start[0].startsWith("<!")) {
      // The opening's own dashes count, since `<!-->` is a whole comment.
      passTo(at + "<!".length);
      const sectionEnd = isXml || foreignDepth > 0 ? /\]\]>/g : />/g;
      state = until(start[0] === "<!--" ? /--!?>/g : sectionEnd);
      return true;
    }
    const tag = readTag(held, at);
    if (!tag) return false;
    ready += tag.name.startsWith("/") ? tag.text : visitor.tag(tag);
    at += tag.text.length;
    enter(tag);
    return true;
  }

  return (text, isLast) => {
    held = held.slice(at) + text;
    at = 0;
    ready = "";
    while (state());
    if (isLast) passTo(held.length);
    return ready;
  };
}
