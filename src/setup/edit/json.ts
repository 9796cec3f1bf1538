import {
  getNodeValue,
  type Node,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { type Format, nest, sameData } from "./format.ts";
import { appendItem, indentRest } from "./list.ts";
import {
  BOM,
  CannotEdit,
  Damaged,
  indentAt,
  indentUnit,
  lineAt,
  lineEnding,
  splice,
  type TextSpan,
  withoutBom,
} from "./text.ts";

const spanOf = ({ offset, length }: Node): TextSpan => ({ start: offset, end: offset + length });

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    // The code's name is turned into words: `CommaExpected` becomes "comma expected".
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new Damaged(`is not valid JSON (line ${lineAt(text, first.offset)}: ${cause})`);
  }
  if (tree && tree.type !== "object") throw new Damaged("does not hold a JSON object");
  return tree;
}

function childOf({ children = [] }: Node, key: string | number): Node | undefined {
  if (typeof key === "number") return children[key];
  // Of a key given twice, JSON.parse takes the last. A property's two children are its key and its value.
  return children.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

export type Leniency = "a byte-order mark" | "comments" | "trailing commas";

/** What a file that `json` reads has beyond strict JSON. */
export function lenienciesIn(text: string): Leniency[] {
  const fails = (options: ParseOptions) => {
    const errors: ParseError[] = [];
    parseTree(withoutBom(text), errors, { allowEmptyContent: true, ...options });
    return errors.length > 0;
  };
  const found: Leniency[] = [];
  if (text.startsWith(BOM)) found.push("a byte-order mark");
  if (fails({ disallowComments: true, allowTrailingComma: true })) found.push("comments");
  if (fails({})) found.push("trailing commas");
  return found;
}

/** JSON, also with comments and trailing commas. */
export const json: Format = {
  parse(text) {
    const tree = treeOf(text);
    return tree ? getNodeValue(tree) : {};
  },

  set(text, path, value) {
    const print = (data: unknown) => JSON.stringify(data, null, indentUnit(text));
    let node = treeOf(text);
    if (!node) {
      const eol = lineEnding(text);
      const comments = text.trim() ? text.trimEnd() + eol : "";
      return json.set(`${comments}{}${eol}`, path, value);
    }
    for (const [depth, key] of path.entries()) {
      const kind = typeof key === "number" ? "array" : "object";
      if (node.type !== kind) {
        throw new CannotEdit(`has something other than an ${kind} at "${path.slice(0, depth).join(".")}"`);
      }
      const child = childOf(node, key);
      if (!child) {
        const added = nest(path.slice(depth + 1), value);
        const name = kind === "object" ? `${JSON.stringify(key)}: ` : "";
        const list = { ...spanOf(node), items: node.children?.map(spanOf) ?? [] };
        return splice(text, appendItem(text, list, name + print(added), name + JSON.stringify(added)));
      }
      node = child;
    }
    if (sameData(getNodeValue(node), value)) return text;
    return splice(text, [{ ...spanOf(node), text: indentRest(print(value), indentAt(text, node.offset)) }]);
  },
};
