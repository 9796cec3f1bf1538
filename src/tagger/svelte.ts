import type * as Svelte from "svelte/compiler";
import { loadCompiler } from "./compiler.ts";
import { isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { type Findings, SOURCE_ATTRIBUTE } from "./marks.ts";
import { noteContent, propsOf, type SvelteNode, type SvelteTag, tagOfSvelte } from "./svelte-tag.ts";
import { OPEN, recordAround, recordOwner, supportFor } from "./svelte-use.ts";
import { markWrappers, newTag, type TagOutline } from "./wrappers.ts";

const STYLE_TAG_WITH_LANG = /^[ \t]*<style\s[^>]*\blang=[^>]*>/.source;
/** What is inside such a tag. Preprocessors have not run yet, and Svelte's parser refuses Sass or Less. */
const FOREIGN_STYLE = new RegExp(`(?<=${STYLE_TAG_WITH_LANG})[\\s\\S]*?(?=</style>)`, "gm");
/** SvelteKit's `+page.svelte`, `+layout.svelte` and the like. */
const ROUTE_FILE = /(^|\/)\+[^/]*$/;
const TAGS = ["RegularElement", "SvelteElement", "Component", "SvelteComponent", "SvelteSelf"];

const isFragment = (value: unknown): value is Svelte.AST.Fragment =>
  typeof value === "object" && value !== null && "type" in value && value.type === "Fragment";

const isTag = (node: SvelteNode): node is SvelteTag => TAGS.includes(node.type);

const hasAttribute = ({ attributes }: SvelteTag, name: string) =>
  attributes.some((attribute) => attribute.type === "Attribute" && attribute.name === name);

const mayMove = ({ attributes }: SvelteTag) =>
  attributes.some(({ type }) => ["UseDirective", "AttachTag"].includes(type));

function parse(code: string, compiler: typeof Svelte): Svelte.AST.Root | undefined {
  try {
    const readable = code.replace(FOREIGN_STYLE, (style) => " ".repeat(style.length));
    return compiler.parse(readable, { modern: true });
  } catch {
    return undefined;
  }
}

/** Finds the elements and the uses of components in a Svelte component. One that does not parse has none. */
export function findInSvelte(code: string, path: string, file: string): Findings | undefined {
  if (!/<\p{L}/u.test(code) || code.includes(OPEN)) return undefined;
  const compiler = loadCompiler<typeof Svelte>("svelte/compiler", file);
  // Svelte 4 gives another kind of tree.
  if (Number.parseInt(compiler.VERSION, 10) < 5) return undefined;
  const root = parse(code, compiler);
  if (!root) return undefined;
  const hasAttachments = compiler.VERSION.localeCompare("5.29", "en", { numeric: true }) >= 0;
  const component = componentOfFile(path);
  const props = propsOf(root);
  const found: Findings = { marks: [], support: [] };
  // A snippet that the module exports may not refer to the component's own script.
  const exportsSnippets = root.module?.content.body.some((node) => "specifiers" in node && !node.source);

  function markTag(node: SvelteTag, tag: TagOutline, before: SvelteNode[], recordsUses: boolean) {
    const { start } = node;
    if (tag.isComponent) {
      // The marks have no `slot`, so beside a component for a named slot they would fill the default slot.
      if (recordsUses && !hasAttribute(node, "slot")) {
        found.marks.push({ start, component, tag, record: recordAround(node, before) });
      }
    } else if (isSeen(node.name) && !hasAttribute(node, SOURCE_ATTRIBUTE)) {
      const at = start + "<".length + node.name.length;
      found.marks.push({ start, component, tag, at });
      if (recordsUses && hasAttachments && mayMove(node)) found.support.push(recordOwner(at));
    }
  }

  function visit(fragment: Svelte.AST.Fragment, around: TagOutline, recordsUses: boolean) {
    for (const [index, node] of fragment.nodes.entries()) {
      noteContent(around, node, props);
      const tag = isTag(node) ? tagOfSvelte(node, props) : around;
      if (isTag(node)) {
        around.inside.push(tag);
        markTag(node, tag, fragment.nodes.slice(0, index), recordsUses);
      }
      const forbidsMarks = node.type === "SvelteHead" || (node.type === "SnippetBlock" && exportsSnippets);
      // Each kind of block has its own names for its branches.
      for (const value of Object.values(node)) if (isFragment(value)) visit(value, tag, recordsUses && !forbidsMarks);
    }
  }

  const top = newTag("component", false);
  visit(root.fragment, top, true);
  // Only the router uses a route's component, so no use of it would be a better place than its own tags.
  if (!ROUTE_FILE.test(path)) markWrappers(top.inside, component);
  if (found.support.length || found.marks.some(({ record }) => record)) found.support.push(supportFor(root, code));
  return found;
}
