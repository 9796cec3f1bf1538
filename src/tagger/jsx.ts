import { type JSXElement, type JSXOpeningElement, type Node, type Program, parseSync, visitorKeys } from "oxc-parser";
import { isDomElement, isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { type ComponentScope, scopeInside } from "./jsx-component.ts";
import { specialImports } from "./jsx-imports.ts";
import { noProps } from "./jsx-props.ts";
import { noteChildren, tagOfJsx } from "./jsx-tag.ts";
import { dialectAmong, type JsxDialect, RECORDER, RECORDER_CODE, recordInCall, recordInVnode } from "./jsx-use.ts";
import { type Findings, SOURCE_ATTRIBUTE, type SourceMark } from "./marks.ts";
import { markWrappers, type TagOutline } from "./wrappers.ts";

export interface JsxFindings extends Findings {
  /** The `<html>` elements that the file renders. */
  documents: JSXElement[];
}

// three.js has classes of these names too, and its renderer reads `data-maple-src` as the path `data.maple.src`.
const ALSO_THREE = new Set(["line", "path", "audio", "source"]);
const IMPORTS_THREE = /from\s*["'](three|@react-three\/|@react-spring\/three|framer-motion-3d)/;
/** Their members, such as `motion.div`, hand `data-*` props to the element. Any other `item.link` may not. */
const ELEMENT_FACTORY = /^(motion|m|animated|styled|chakra|ark)\./;

const JSX_PARENTS = new Set(["JSXElement", "JSXFragment", "JSXAttribute"]);
const HOLDS_NO_JSX = new Set([
  "Identifier",
  "Literal",
  "JSXIdentifier",
  "JSXText",
  "JSXClosingElement",
  "ImportDeclaration",
]);

/** JSX opens an element with `<name`, and closes it with `</` or `/>`. */
export function mayHoldJsx(code: string): boolean {
  return (code.includes("</") || code.includes("/>")) && /<\s*[\p{L}_$]/u.test(code);
}

export function parseJsx(code: string, lang: "jsx" | "tsx"): Program | undefined {
  // Most of the time goes on reading the tree from the native parser, and without the types it is much smaller.
  const result = parseSync(`file.${lang}`, code, { lang, astType: "js", preserveParens: false });
  return result.errors.length ? undefined : result.program;
}

function hasAttribute({ attributes }: JSXOpeningElement, name: string): boolean {
  return attributes.some((attribute) => attribute.type === "JSXAttribute" && attribute.name.name === name);
}

/** Maple's attributes go after the last one, so that a spread cannot replace them. */
function endOfAttributes(opening: JSXOpeningElement, code: string): number {
  return opening.selfClosing ? code.lastIndexOf("/", opening.end - 1) : opening.end - 1;
}

/** The name of the element that a tag renders, if the tag alone tells it. */
function elementNameOf({ name, isComponent }: TagOutline): string | undefined {
  if (!isComponent) return name;
  return ELEMENT_FACTORY.test(name) ? name.replace(ELEMENT_FACTORY, "") : undefined;
}

const importedBy = ({ body }: Program) =>
  body.flatMap((statement) => (statement.type === "ImportDeclaration" ? statement.source.value : []));

/** Finds the elements and the uses of components in a JSX or TSX file. Its imports overrule the project's dialect. */
export function findInJsx(program: Program, code: string, path: string, usual: JsxDialect): JsxFindings {
  const found: JsxFindings = { marks: [], support: [], documents: [] };
  const dialect = dialectAmong(importedBy(program)) ?? usual;
  const special = specialImports(program);
  const isRecorded = code.includes(RECORDER);
  const defaultName = () => componentOfFile(path);
  const roots = new Map<string, TagOutline[]>();
  // These are tagged only if the file turns out not to draw with three.js.
  const maybeThree: SourceMark[] = [];
  let drawsThree = false;
  let svgEnd = 0;
  let macroEnd = 0;

  function recorderFor(element: JSXElement, name: string, parent: Node): SourceMark["record"] {
    const isFragment = special.get(name) === "fragment" || name === "Fragment" || name.endsWith(".Fragment");
    if (isFragment || isRecorded || element.start < macroEnd || dialect === "compiled") return undefined;
    if (dialect === "react") return recordInCall(element, JSX_PARENTS.has(parent.type));
    const opening = element.openingElement;
    return hasAttribute(opening, "ref_key") ? undefined : recordInVnode(endOfAttributes(opening, code));
  }

  function markElement(element: JSXElement, tag: TagOutline, component: string | undefined, parent: Node) {
    const opening = element.openingElement;
    const name = elementNameOf(tag);
    if (name === "html") found.documents.push(element);
    if (name === "svg") svgEnd = Math.max(svgEnd, element.end);
    if (name && !isDomElement(name)) drawsThree = true;
    const takesAttributes = name ? isDomElement(name) && isSeen(name) : special.get(tag.name) === "forwarding";
    const at = takesAttributes && !hasAttribute(opening, SOURCE_ATTRIBUTE) ? endOfAttributes(opening, code) : undefined;
    const record = tag.isComponent ? recorderFor(element, tag.name, parent) : undefined;
    if (special.get(tag.name) === "macro") macroEnd = Math.max(macroEnd, element.end);
    if (at === undefined && !record) return;
    const list = name && ALSO_THREE.has(name) && element.start >= svgEnd ? maybeThree : found.marks;
    list.push({ start: element.start, component, tag, at, record });
  }

  function visit(node: Node | null, outer: ComponentScope, parent: Node, around: TagOutline | undefined) {
    if (!node || HOLDS_NO_JSX.has(node.type)) return;
    const scope = scopeInside(node, outer, defaultName);
    let tag = scope.component === outer.component ? around : undefined;
    if (node.type === "JSXFragment" && tag) noteChildren(tag, node, scope.props);
    if (node.type === "JSXElement") {
      const { component } = scope;
      const holder = tag;
      tag = tagOfJsx(node, scope.props);
      if (holder) holder.inside.push(tag);
      else if (component) roots.set(component, [...(roots.get(component) ?? []), tag]);
      markElement(node, tag, component, parent);
    }
    for (const key of visitorKeys[node.type] ?? []) {
      const child = (node as unknown as Record<string, Node | Node[] | null>)[key];
      if (Array.isArray(child)) {
        for (const item of child) visit(item, scope, node, tag);
      } else if (child) {
        visit(child, scope, node, tag);
      }
    }
  }

  visit(program, { props: noProps() }, program, undefined);
  for (const [component, tags] of roots) markWrappers(tags, component);
  if (maybeThree.length && !drawsThree && !IMPORTS_THREE.test(code)) found.marks.push(...maybeThree);
  if (dialect === "react" && found.marks.some(({ record }) => record)) {
    found.support.push({ at: code.length, text: RECORDER_CODE });
  }
  return found;
}
