import type { Node, Program } from "oxc-parser";
import { parseJsx } from "./jsx.ts";

interface GoAttribute {
  kind: "quoted" | "empty" | "expression" | "spread" | "shorthand" | "template-literal";
  name: string;
  value: string;
}

/** A node from the parser of Astro 6 and older. Code is plain text in it, and offsets count bytes. */
export interface GoNode {
  type: string;
  name?: string;
  value?: string;
  attributes?: GoAttribute[];
  children?: GoNode[];
  position?: { start: { offset: number } };
}

const TAGS = ["element", "component", "custom-element", "fragment"];
/** Stands for code that could not be read. */
const SOME_VALUE = { type: "ThisExpression" };

function expressionOf(code: string): object {
  const [statement] = parseJsx(`(${code}\n)`, "tsx")?.body ?? [];
  return statement?.type === "ExpressionStatement" ? statement.expression : SOME_VALUE;
}

const containerOf = (code: string) => ({ type: "JSXExpressionContainer", expression: expressionOf(code) });
const identifier = (name = "") => ({ type: "JSXIdentifier", name });

function attributeOf({ kind, name, value }: GoAttribute): object {
  if (kind === "spread") return { type: "JSXSpreadAttribute", argument: expressionOf(name) };
  const attribute = { type: "JSXAttribute", name: identifier(name) };
  if (kind === "empty") return attribute;
  if (kind === "quoted") return { ...attribute, value: { type: "Literal", value } };
  const code = { expression: value, shorthand: name, "template-literal": `\`${value}\`` }[kind];
  return { ...attribute, value: containerOf(code) };
}

/** An expression's code, with an empty fragment for each run of tags. It is empty if it is only a comment. */
function codeAroundTags(parts: GoNode[]): string {
  const code = parts.map(({ type, value }) => (type === "text" ? value : "<></>")).join("");
  return code.replace(/(<><\/>\s*)+/g, "<></>").replace(/^\s*\/\*[\s\S]*\*\/\s*$/, "");
}

/** The same file in the shape that Astro 7's parser gives, as far as the tagger reads it. */
export function asJsx(root: GoNode, code: string): { frontmatter: { program: Program | undefined }; body: Node[] } {
  const bytes = Buffer.from(code);

  function offsetOf({ position }: GoNode): number {
    if (!position) return -1;
    const offset = bytes.toString("utf8", 0, position.start.offset).length;
    // For some tags that close themselves, the parser gives the place of the name.
    return code[offset] === "<" ? offset : offset - 1;
  }

  function convert(node: GoNode): object[] {
    const { type, name, value, attributes = [], children = [] } = node;
    if (type === "text") return [{ type: "JSXText", value }];
    if (type === "expression") {
      const around = codeAroundTags(children);
      const tags = children.filter((child) => child.type !== "text").flatMap(convert);
      return around.trim() ? [containerOf(around), ...tags] : tags;
    }
    if (!TAGS.includes(type)) return [];
    const inside = children.flatMap(convert);
    if (!name) return [{ type: "JSXFragment", children: inside }];
    const openingElement = { name: identifier(name), attributes: attributes.map(attributeOf) };
    return [{ type: "JSXElement", start: offsetOf(node), openingElement, children: inside }];
  }

  const { children = [] } = root;
  const script = children.find(({ type }) => type === "frontmatter")?.value ?? "";
  // Frontmatter with a `return` does not parse alone. Only a page has one, and a page is no wrapper.
  return { frontmatter: { program: parseJsx(script, "tsx") }, body: children.flatMap(convert) as Node[] };
}
