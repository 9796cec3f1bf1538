import { type JSXElement, type JSXOpeningElement, type Node, type Program, parseSync, visitorKeys } from "oxc-parser";
import { isDomElement, isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { type Scope, scopeInside } from "./jsx-component.ts";
import { forwardingComponents } from "./jsx-forwarding.ts";
import { type Mark, SOURCE_ATTRIBUTE } from "./marks.ts";

export interface JsxFindings {
  marks: Mark[];
  /** The `<html>` elements that the file renders. */
  documents: JSXElement[];
}

// three.js has classes of these names too, and its renderer reads `data-maple-src` as the path `data.maple.src`.
const ALSO_THREE = new Set(["line", "path", "audio", "source"]);
const IMPORTS_THREE = /from\s*["'](three|@react-three\/|@react-spring\/three|framer-motion-3d)/;

/** JSX opens an element with `<name`, and closes it with `</` or `/>`. */
function mayHoldJsx(code: string): boolean {
  return (code.includes("</") || code.includes("/>")) && /<\s*[\p{L}_$]/u.test(code);
}

/** The element that a tag stands for: `div` for `<div>` and for `<motion.div>`, nothing for a component. */
function elementName({ name }: JSXOpeningElement): string | undefined {
  const last = name.type === "JSXMemberExpression" ? name.property : name;
  return last.type === "JSXIdentifier" && /^[a-z]/.test(last.name) ? last.name : undefined;
}

function isTagged({ attributes }: JSXOpeningElement): boolean {
  return attributes.some((attribute) => attribute.type === "JSXAttribute" && attribute.name.name === SOURCE_ATTRIBUTE);
}

// After the last attribute, so that a spread cannot replace the tag.
function endOfAttributes(opening: JSXOpeningElement, code: string): number {
  return opening.selfClosing ? code.lastIndexOf("/", opening.end - 1) : opening.end - 1;
}

function parse(code: string, lang: "jsx" | "tsx"): Program | undefined {
  const result = parseSync(`file.${lang}`, code, { lang, preserveParens: false });
  return result.errors.length ? undefined : result.program;
}

/** Finds the elements of a JSX or TSX file. One that does not parse has none. */
export function findInJsx(code: string, path: string, lang: "jsx" | "tsx"): JsxFindings {
  const found: JsxFindings = { marks: [], documents: [] };
  const program = mayHoldJsx(code) ? parse(code, lang) : undefined;
  if (!program) return found;

  const forwarding = forwardingComponents(program);
  const defaultName = () => componentOfFile(path);
  const doubtful: Mark[] = [];
  let drawsThree = false;
  let svgEnd = 0;

  function visitElement(element: JSXElement, component: string | undefined) {
    const opening = element.openingElement;
    const name = elementName(opening);
    if (name === "html") found.documents.push(element);
    if (name === "svg") svgEnd = Math.max(svgEnd, element.end);
    if (name && !isDomElement(name)) drawsThree = true;
    const taggable = name
      ? isDomElement(name) && isSeen(name)
      : opening.name.type === "JSXIdentifier" && forwarding.has(opening.name.name);
    if (!taggable || isTagged(opening)) return;
    const list = name && ALSO_THREE.has(name) && element.start >= svgEnd ? doubtful : found.marks;
    list.push({ start: element.start, at: endOfAttributes(opening, code), component });
  }

  function visit(node: Node | null, outer: Scope) {
    if (!node) return;
    if (node.type === "JSXElement") visitElement(node, outer.component);
    const scope = scopeInside(node, outer, defaultName);
    for (const key of visitorKeys[node.type] ?? []) {
      const child = (node as unknown as Record<string, Node | Node[] | null>)[key];
      if (Array.isArray(child)) for (const item of child) visit(item, scope);
      else if (child) visit(child, scope);
    }
  }

  visit(program, {});
  if (doubtful.length && !drawsThree && !IMPORTS_THREE.test(code)) found.marks.push(...doubtful);
  return found;
}
