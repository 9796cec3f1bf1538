import { type JSXElement, type Node, visitorKeys } from "oxc-parser";
import { ASTRO_USE_PROP } from "../review/use.ts";
import type { AstroParser, AstroTree } from "./astro-parser.ts";
import { withoutBom } from "./bom.ts";
import { isDomElement, isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { insert, type TaggedCode } from "./insert.ts";
import { contentOf, noProps, noteDeclaration, type PropVariables } from "./jsx-props.ts";
import { noteChildren, tagOfJsx } from "./jsx-tag.ts";
import { insertionsFor, SOURCE_ATTRIBUTE, type SourceMark } from "./marks.ts";
import { markWrappers, newTag, type TagOutline } from "./wrappers.ts";

export interface AstroTagOptions {
  /** The file on disk, which the source map names. */
  file: string;
  /** Its path from the repository's root, which the tags name. */
  path: string;
  parse: AstroParser;
}

/** Nothing in these is an element that anybody can point at. */
const HOLDS_NO_PLACES = ["head", "noscript", "script", "style", "textarea", "title"];
const PAGE_FILE = /(^|\/)src\/pages\//;
const END_OF_TAG_NAME = /[\s/>]/;

function propsOf({ frontmatter }: AstroTree): PropVariables {
  const props = noProps();
  for (const statement of frontmatter?.program?.body ?? []) {
    if (statement.type !== "VariableDeclaration") continue;
    for (const { id, init } of statement.declarations) if (init) noteDeclaration(props, id, init);
  }
  return props;
}

function attributeOf({ openingElement }: JSXElement, ...names: string[]) {
  const attributes = openingElement.attributes.filter((attribute) => attribute.type === "JSXAttribute");
  return attributes.find(({ name }) => names.includes(name.name as string));
}

function outlineOf(element: JSXElement, props: PropVariables): TagOutline {
  const tag = tagOfJsx(element, props);
  const content = attributeOf(element, "set:html", "set:text")?.value;
  const expression = content && "expression" in content ? content.expression : content;
  if (expression) for (const held of contentOf(props, expression)) tag.holds.add(held);
  return tag;
}

function childrenOf(node: Node): Node[] {
  const keys = node.type === "JSXElement" || node.type === "JSXFragment" ? ["children"] : visitorKeys[node.type];
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  return (keys ?? []).flatMap((key) => fields[key] ?? []).filter((child) => child !== null);
}

function findInAstro(tree: AstroTree, code: string, path: string): SourceMark[] {
  const component = componentOfFile(path);
  const props = propsOf(tree);
  const marks: SourceMark[] = [];
  const starts = new Set<number>();

  /** Where a tag's name ends. The older parser makes up tags, as a browser does, and repeats or misplaces a few. */
  function endOfName({ start }: JSXElement, name: string): number | undefined {
    const end = start + "<".length + name.length;
    if (starts.has(start) || code.slice(start, end) !== `<${name}` || !END_OF_TAG_NAME.test(code.charAt(end))) return;
    starts.add(start);
    return end;
  }

  function mark(element: JSXElement, tag: TagOutline): void {
    const { start } = element;
    const at = endOfName(element, tag.name);
    if (at === undefined || attributeOf(element, SOURCE_ATTRIBUTE, ASTRO_USE_PROP)) return;
    if (tag.isComponent) {
      marks.push({ start, component, tag, record: (use) => [{ at, text: ` ${ASTRO_USE_PROP}={${use}}` }] });
    } else if (isDomElement(tag.name) && isSeen(tag.name)) {
      // Astro takes a custom element's attributes for props, and decodes no reference in them.
      marks.push({ start, component, tag, at, takesCode: tag.name.includes("-") });
    }
  }

  /** Gives the tag that holds the element's children, if they are to be looked at. */
  function enter(element: JSXElement, around: TagOutline): TagOutline | undefined {
    const tag = outlineOf(element, props);
    if (tag.name === "slot") {
      around.holds.add("children");
      return around;
    }
    if (tag.name === "Fragment") {
      for (const held of tag.holds) around.holds.add(held);
      return around;
    }
    mark(element, tag);
    if (isSeen(tag.name) || tag.name === "html") around.inside.push(tag);
    return HOLDS_NO_PLACES.includes(tag.name) ? undefined : tag;
  }

  function visit(node: Node, around: TagOutline): void {
    if (node.type === "JSXFragment") noteChildren(around, node, props);
    const holder = node.type === "JSXElement" ? enter(node, around) : around;
    if (holder) for (const child of childrenOf(node)) visit(child, holder);
  }

  const top = newTag("component", false);
  for (const node of tree.body) visit(node, top);
  // Only the router uses a page, so no use of it would be a better place than its own tags.
  if (!PAGE_FILE.test(path)) markWrappers(top.inside, component);
  return marks;
}

/**
 * Writes each element's place on it, and each component's in a prop that `recordingUses` takes away again. Gives nothing
 * when there is nothing to change, or when the file does not parse.
 */
export function tagAstro(source: string, options: AstroTagOptions): TaggedCode | undefined {
  const code = withoutBom(source);
  const tree = options.parse(code);
  const insertions = tree ? insertionsFor(findInAstro(tree, code, options.path), code, options.path) : [];
  return insertions.length ? insert(code, insertions, options.file) : undefined;
}
