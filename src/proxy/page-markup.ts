import { ROUTE_PATH } from "../route/core.ts";
import { scriptPlace } from "../tagger/prologue.ts";
import { rewriteRefresh } from "./addresses.ts";
import { rewriteAttribute } from "./attribute-addresses.ts";
import { withIntegrity } from "./integrity.ts";
import { type MarkupVisitor, visitMarkup } from "./markup-stream.ts";
import type { MarkupEdit } from "./page-bytes.ts";
import { allowOverlay, hashesStyles, type OverlayNeeds } from "./policy.ts";
import { rewriteStyle } from "./style-addresses.ts";
import { rememberUnhashed, type UnhashedSheets } from "./style-sheet.ts";
import { attributeOf, editAttributes, type WrittenTag } from "./tag.ts";

/** The most that is held back while the start of the page is unfinished. */
const MAX_HELD_CHARS = 256 * 1024;

export interface PageEdits extends OverlayNeeds {
  /** The page's address on the proxy. */
  url: URL;
  /** Whether the browser will show this answer as a page. Otherwise only a whole document gets the script. */
  isNavigation: boolean;
  isXml: boolean;
  /** The Content Security Policy in the page's headers. */
  policy: string;
  /** Left out where style sheets are served as they are. */
  unhashed?: UnhashedSheets | undefined;
}

function linksSheet(tag: WrittenTag): boolean {
  const words = `${attributeOf(tag, "rel")} ${attributeOf(tag, "as")}`.toLowerCase().split(/\s+/);
  return tag.name === "link" && (words.includes("stylesheet") || words.includes("style"));
}

function pageVisitor(edits: PageEdits): MarkupVisitor {
  const { url, toProxy, unhashed } = edits;
  let base: URL | undefined;
  // A style that the policy allows by its hash would be refused once it had changed.
  let keepsStyles = hashesStyles(edits.policy);

  function addressOf(tag: WrittenTag): URL | undefined {
    const href = toProxy(attributeOf(tag, "href")?.trim() ?? "");
    return href && URL.canParse(href, base ?? url) ? new URL(href, base ?? url) : undefined;
  }

  function editValue(name: string, value: string): string {
    if (name === "srcdoc") return visitMarkup(visitor)(value, true);
    return name === "style" && keepsStyles ? value : rewriteAttribute(name, value, toProxy);
  }

  function editMeta(tag: WrittenTag): string {
    const header = attributeOf(tag, "http-equiv")?.toLowerCase();
    return editAttributes(tag, (name, value) => {
      if (name !== "content") return value;
      if (header === "refresh") return rewriteRefresh(value, toProxy);
      if (header !== "content-security-policy") return value;
      keepsStyles ||= hashesStyles(value);
      return allowOverlay(value, edits);
    });
  }

  function editSheetLink(tag: WrittenTag): string {
    const sheet = addressOf(tag);
    if (!unhashed || sheet?.origin !== url.origin) return editAttributes(tag, editValue);
    const integrity = attributeOf(tag, "integrity");
    if (!integrity && attributeOf(tag, "crossorigin") !== undefined) rememberUnhashed(unhashed, sheet);
    return editAttributes(tag, (name, value) => {
      if (name === "integrity") return undefined;
      return name === "href" && integrity ? withIntegrity(editValue(name, value), integrity) : editValue(name, value);
    });
  }

  const visitor: MarkupVisitor = {
    tag(tag) {
      if (tag.name === "base") base ??= addressOf(tag);
      if (tag.name === "meta") return editMeta(tag);
      return linksSheet(tag) ? editSheetLink(tag) : editAttributes(tag, editValue);
    },
    style: (css) => (keepsStyles ? css : rewriteStyle(css, toProxy)),
  };
  return visitor;
}

/** Adds the overlay's script as the page's first, and keeps the page's links and assets on the proxy. */
export function editMarkup(edits: PageEdits): MarkupEdit {
  const script = `<script src="${ROUTE_PATH}/overlay.js" nonce="${edits.nonce}"></script>`;
  const edit = visitMarkup(pageVisitor(edits), edits.isXml);
  let start: string | undefined = "";

  return (text, isLast) => {
    if (start === undefined) return edit(text, isLast);
    start += text;
    const { at, isDocument, isSettled } = scriptPlace(start);
    if (!isSettled && !isLast && start.length < MAX_HELD_CHARS) return "";
    const page = isDocument || edits.isNavigation ? start.slice(0, at) + script + start.slice(at) : start;
    start = undefined;
    return edit(page, isLast);
  };
}
