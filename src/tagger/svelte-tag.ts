import type { Node } from "oxc-parser";
import type { AST } from "svelte/compiler";
import { bindProps, contentOf, isProps, noProps, type PropVariables, type TagContent } from "./jsx-props.ts";
import { hasWords, newTag, noteAttribute, type TagOutline } from "./wrappers.ts";

export type SvelteNode = AST.Fragment["nodes"][number];
export type SvelteTag = AST.RegularElement | AST.SvelteElement | AST.Component | AST.SvelteComponent | AST.SvelteSelf;

/** Svelte's expressions are ESTree, as the JSX parser's are, under other type names. */
const estree = (node: object) => node as Node;

/** The props of `let { … } = $props()`, or of `export let` in the older syntax. */
export function propsOf({ instance }: AST.Root): PropVariables {
  const props = noProps();
  props.objects.add("$$props").add("$$restProps");
  for (const statement of instance?.content.body ?? []) {
    const isExported = statement.type === "ExportNamedDeclaration";
    const declaration = isExported ? statement.declaration : statement;
    if (declaration?.type !== "VariableDeclaration") continue;
    for (const { id, init } of declaration.declarations) {
      const callee =
        init?.type === "CallExpression" && init.callee.type === "Identifier" ? init.callee.name : undefined;
      if (callee === "$props") bindProps(props, estree(id));
      else if (isExported && id.type === "Identifier") props.single.set(id.name, id.name);
      else if (callee === "$derived" && init && isProps(props, estree(init))) bindProps(props, estree(id));
    }
  }
  return props;
}

/** Notes a child that is no tag of its own. */
export function noteContent(tag: TagOutline, node: SvelteNode, props: PropVariables): void {
  if (node.type === "Text" && hasWords(node.data)) tag.holds.add("words");
  if (node.type === "EachBlock") tag.holds.add("value");
  if (node.type === "SlotElement" || node.type === "RenderTag") tag.holds.add("children");
  if (node.type !== "ExpressionTag" && node.type !== "HtmlTag") return;
  for (const content of contentOf(props, estree(node.expression))) tag.holds.add(content);
}

/** What an attribute's value is, going by its first part. */
function contentOfAttribute(attribute: AST.Attribute | AST.BindDirective, props: PropVariables): TagContent {
  const contentOfCode = (expression: object) => contentOf(props, estree(expression))[0] ?? "value";
  if (attribute.type === "BindDirective") return contentOfCode(attribute.expression);
  const part = Array.isArray(attribute.value) ? attribute.value[0] : attribute.value;
  if (!part || part === true) return "value";
  if (part.type === "Text") return hasWords(part.data) ? "words" : "value";
  return contentOfCode(part.expression);
}

/** What a tag of a template does with its component's props. The tags inside it are not yet added. */
export function tagOfSvelte(node: SvelteTag, props: PropVariables): TagOutline {
  const tag = newTag(node.name, node.type !== "RegularElement" && node.type !== "SvelteElement");
  for (const attribute of node.attributes) {
    if (attribute.type === "SpreadAttribute" && isProps(props, estree(attribute.expression))) tag.spreads = true;
    if (attribute.type !== "Attribute" && attribute.type !== "BindDirective") continue;
    const content = contentOfAttribute(attribute, props);
    if (content === "children") tag.holds.add(content);
    else noteAttribute(tag, attribute.name, content);
  }
  return tag;
}
