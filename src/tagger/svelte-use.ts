import type { AST } from "svelte/compiler";
import { SVELTE_MARK } from "../review/use.ts";
import type { Insertion } from "./marks.ts";
import type { SvelteNode, SvelteTag } from "./svelte-tag.ts";

export const OPEN = "MapleUseStart";
const CLOSE = "MapleUseEnd";
const MOVED = "mapleMoved";
const OWNER = "mapleOwner";
const CURRENT = "globalThis.__mapleCurrentUse";

/**
 * A Svelte component leaves nothing of itself in a built page. So each use stands between two components that render
 * nothing, and only mark the comment that Svelte keeps in their place. On a server their first argument is no node.
 * Each component also notes which use made it, because a portal takes its content out from between those comments.
 */
const SUPPORT = [
  `function ${OPEN}(anchor, props) { if (anchor.nodeType) anchor.${SVELTE_MARK} = ${CURRENT} = props; }`,
  `function ${CLOSE}(anchor) { if (anchor.nodeType) anchor.${SVELTE_MARK} = ${CURRENT} = null; }`,
  `function ${MOVED}(element) { element.${SVELTE_MARK} = ${OWNER}; }`,
  `const ${OWNER} = ${CURRENT};`,
].join(" ");

/** A `svelte-ignore` comment is for the tag that follows it, so those `before` a use are repeated after its mark. */
export function recordAround({ start, end }: SvelteTag, before: SvelteNode[]) {
  const lastTag = before.findLastIndex((node) => node.type !== "Comment" && node.type !== "Text");
  const ignores = before
    .slice(lastTag + 1)
    .map((node) =>
      node.type === "Comment" && node.data.includes("svelte-ignore") ? `<!--${node.data.replace(/\s/g, " ")}-->` : "",
    )
    .join("");
  return (use: string): Insertion[] => [
    { at: start, text: `<${OPEN} use={${use}} owner={${OWNER}} />${ignores}`, half: "before" },
    { at: end, text: `<${CLOSE} />`, half: "after" },
  ];
}

/** For an element with an action or an attachment, either of which may move it to the end of the page. */
export const recordOwner = (at: number): Insertion => ({ at, text: ` {@attach ${MOVED}}` });

/** The code that those need, first in the component's script, or in a new one. */
export function supportFor({ instance }: AST.Root, code: string): Insertion {
  if (!instance) return { at: code.length, text: `<script>${SUPPORT}</script>` };
  return { at: (instance.content as unknown as { start: number }).start, text: SUPPORT };
}
