import { type Node, type ObjectExpression, type ObjectProperty, visitorKeys } from "oxc-parser";
import type { ConfigModule } from "./module.ts";
import { CannotEdit } from "./text.ts";

const FUNCTION_TYPES = ["ArrowFunctionExpression", "FunctionExpression", "FunctionDeclaration"];
/** Each of these keeps the plugins of its last argument. Any other function might drop them. */
const CONFIG_HELPER = /^(define\w*Config|defineMain|mergeConfig|merge)$/;
/** The keys of a config that Maple is written under. */
const EDITED_KEYS = ["plugins", "vite", "integrations", "modules", "addons"];

const isFunction = (node: Node) => FUNCTION_TYPES.includes(node.type);

/** Every node under this one, without entering other functions. */
function* inside(node: Node): Generator<Node> {
  for (const key of visitorKeys[node.type] ?? []) {
    for (const child of [(node as unknown as Record<string, Node | Node[] | null>)[key]].flat()) {
      if (!child) continue;
      yield child;
      if (!isFunction(child)) yield* inside(child);
    }
  }
}

/** What a name stands for, where it is declared once and never assigned again. */
function declared(name: string, scopes: readonly Node[]): Node | undefined {
  const isName = (node: Node | null) => node?.type === "Identifier" && node.name === name;
  const nodes = scopes.flatMap((scope) => [...inside(scope)]);
  // `config.plugins = …` would undo the edit as surely as `config = …`.
  const isTarget = (node: Node) => isName(node) || (node.type === "MemberExpression" && isPluginsOf(node));
  const isPluginsOf = ({ object, property }: { object: Node; property: Node }) =>
    isName(object) && property.type === "Identifier" && EDITED_KEYS.includes(property.name);
  if (nodes.some((node) => node.type === "AssignmentExpression" && isTarget(node.left))) return undefined;
  const values = nodes.flatMap<Node | null>((node) => {
    if (node.type === "VariableDeclarator" && isName(node.id)) return [node.init];
    return node.type === "FunctionDeclaration" && isName(node.id) ? [node] : [];
  });
  return values.length === 1 ? (values[0] ?? undefined) : undefined;
}

/** Where a node's value comes from, one step on. Empty where that cannot be told. */
function sourcesOf(node: Node, scopes: readonly Node[]): (Node | null | undefined)[] {
  switch (node.type) {
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return [node.expression];
    case "ConditionalExpression":
      return [node.consequent, node.alternate];
    case "Identifier":
      return [declared(node.name, scopes)];
    case "CallExpression":
      return node.callee.type === "Identifier" && CONFIG_HELPER.test(node.callee.name) ? [node.arguments.at(-1)] : [];
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "FunctionDeclaration":
      if (node.body?.type !== "BlockStatement") return [node.body];
      return [...inside(node)].flatMap((child) => (child.type === "ReturnStatement" ? [child.argument] : []));
    default:
      return [];
  }
}

const cannotFollow = () => new CannotEdit("builds its config in a way that cannot be followed safely");

/** Every object literal that the module may export, or that its exported function may return. */
export function configObjects({ exported, program }: ConfigModule): ObjectExpression[] {
  const objects: ObjectExpression[] = [];
  const seen = new Set<Node>();

  function follow(node: Node | null | undefined, scopes: readonly Node[]): void {
    if (!node) throw cannotFollow();
    if (seen.has(node)) return;
    seen.add(node);
    if (node.type === "ObjectExpression") {
      objects.push(node);
      return;
    }
    const inner = isFunction(node) ? [...scopes, node] : scopes;
    const sources = sourcesOf(node, inner);
    if (sources.length === 0) throw cannotFollow();
    for (const source of sources) follow(source, inner);
  }

  follow(exported, [program]);
  if (objects.length === 0) throw new CannotEdit("exports no config");
  return objects;
}

export function propertyOf({ properties }: ObjectExpression, name: string): ObjectProperty | undefined {
  const last = properties.findLast((property) => {
    if (property.type === "SpreadElement" || property.computed) return true;
    const { key } = property;
    return (key.type === "Identifier" && key.name === name) || (key.type === "Literal" && key.value === name);
  });
  if (!last) return undefined;
  if (last.type === "Property" && !last.computed && !last.method && last.kind === "init") return last as ObjectProperty;
  throw new CannotEdit(`may get its "${name}" from another object, which an edit would override`);
}
