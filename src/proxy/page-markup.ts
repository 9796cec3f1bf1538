import { escapeAttribute } from "entities/escape";
import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";
import { ROUTE_PATH } from "../route/core.ts";
import { scriptPlace } from "../tagger/prologue.ts";
import type { MarkupEdit } from "./page-bytes.ts";
import { allowOverlay, type OverlayNeeds } from "./policy.ts";

/** The most that is held back while a tag or the start of the page is unfinished. */
const MAX_HELD_CHARS = 256 * 1024;

const OPENING_TAG = /<[a-z][^<>]*>/gi;
const POLICY_META = /^<meta\s.*content-security-policy/is;
const AFTER_LINK_ATTRIBUTE = /(?<=\s(?:href|src|action)=["']?)/.source;
const ORIGIN = /(?:https?:)?\/\/[\w.:[\]-]+(?=[/?#"'\s>])/.source;
const LINKED_ORIGIN = new RegExp(AFTER_LINK_ATTRIBUTE + ORIGIN, "gi");

export interface PageEdits extends OverlayNeeds {
  /** Whether the browser will show this answer as a page. Otherwise only a whole document gets the script. */
  isNavigation: boolean;
  /** Turns an address on the site into the same on the proxy. */
  toProxy(address: string): string;
}

function allowInMeta(tag: string, needs: OverlayNeeds): string {
  const meta = parseFragment(tag).childNodes[0] as DefaultTreeAdapterTypes.Element | undefined;
  const attribute = (wanted: string) => meta?.attrs.find(({ name }) => name === wanted)?.value;
  const policy = attribute("content");
  if (!policy || attribute("http-equiv")?.toLowerCase() !== "content-security-policy") return tag;
  const content = escapeAttribute(allowOverlay(policy, needs));
  return `<meta http-equiv="Content-Security-Policy" content="${content}"/>`;
}

function editTag(tag: string, edits: PageEdits): string {
  if (POLICY_META.test(tag)) return allowInMeta(tag, edits);
  // A link that names the site in full would lead the reviewer out of the review.
  return tag.replace(LINKED_ORIGIN, edits.toProxy);
}

/** Adds the overlay's script as the page's first, and holds back no more than an unfinished tag after that. */
export function editMarkup(edits: PageEdits): MarkupEdit {
  const script = `<script src="${ROUTE_PATH}/overlay.js" nonce="${edits.nonce}"></script>`;
  let held = "";
  let placed = false;

  return (text, isLast) => {
    held += text;
    const mayWait = !isLast && held.length < MAX_HELD_CHARS;
    if (!placed) {
      const { at, isDocument, isSettled } = scriptPlace(held);
      if (!isSettled && mayWait) return "";
      if (isDocument || edits.isNavigation) held = held.slice(0, at) + script + held.slice(at);
      placed = true;
    }
    const open = held.lastIndexOf("<");
    const isUnfinished = !isLast && open > held.lastIndexOf(">") && held.length - open < MAX_HELD_CHARS;
    const ready = isUnfinished ? held.slice(0, open) : held;
    held = held.slice(ready.length);
    return ready.replace(OPENING_TAG, (tag) => editTag(tag, edits));
  };
}
