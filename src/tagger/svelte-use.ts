import type { AST } from "svelte/compiler";
import { SVELTE_MARK } from "../review/use.ts";
import type { Insertion } from "./insert.ts";
import type { SvelteNode, SvelteTag } from "./svelte-tag.ts";

export const OPEN = "MapleUseStart";
const CLOSE = "MapleUseEnd";
const MOVED = "mapleMoved";
const OWNER = "mapleOwner";
const CURRENT = "globalThis.__mapleCurrentUse";

/**
 * A Svelte component leaves nothing of itself in a built page. So each use stands between two components that render
 * nothing, and only mark the comment that Svelte keeps in their place. On a server their first argument is not a node.
 * Each component also notes which use made it, because a portal takes its content out from between those comments.
 */
const SUPPORT_CODE = `
  function ${OPEN}(anchor, props) {
    if (!anchor.nodeType) return;
    ${CURRENT} = props;
    anchor.${SVELTE_MARK} = props;
  }
  function ${CLOSE}(anchor) {
    if (!anchor.nodeType) return;
    ${CURRENT} = null;
    anchor.${SVELTE_MARK} = null;
  }
  function ${MOVED}(element) {
    element.${SVELTE_MARK} = ${OWNER};
  }
  const ${OWNER} = ${CURRENT};
`;

/** It is added as one line, so that the component's own lines keep their numbers. */
const SUPPORT = SUPPORT_CODE.trim().replace(/\s+/g, " ");

/** The `svelte-ignore` comments since the last tag among these nodes, each on one line. */
function trailingIgnores(nodes: SvelteNode[]): string {
  const lastTag = nodes.findLastIndex((node) => node.type !== "Comment" && node.type !== "Text");
  let ignores = "";
  for (const node of nodes.slice(lastTag + 1)) {
    if (node.type !== "Comment" || !node.data.includes("svelte-ignore")) continue;
    ignores += `<!--${node.data.replace(/\s/g, " ")}-->`;
  }
  return ignores;
}

/** Puts the two marking components around a use. `before` holds the siblings that precede it. */
export function recordAround({ start, end }: SvelteTag, before: SvelteNode[]) {
  // A `svelte-ignore` comment applies to the tag that follows it, so it is repeated after the opening mark.
  const ignores = trailingIgnores(before);
  return (use: string): Insertion[] => [
    { at: start, text: `<${OPEN} use={${use}} owner={${OWNER}} />${ignores}`, half: "before" },
    { at: end, text: `<${CLOSE} />`, half: "after" },
  ];
}

/** For an element with an action or an attachment, either of which may move it to the end of the page. */
export const recordOwner = (at: number): Insertion => ({ at, text: ` {@attach ${MOVED}}` });

/** Adds the code that the marks call, at the start of the component's script or in a new script. */
export function supportFor({ instance }: AST.Root, code: string): Insertion {
  if (!instance) return { at: code.length, text: `<script>${SUPPORT}</script>` };
  return { at: (instance.content as unknown as { start: number }).start, text: SUPPORT };
}
