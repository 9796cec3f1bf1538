import type { Node } from "oxc-parser";
import { hasWords } from "./wrappers.ts";

/** The variables through which a component's props are known at some point in its body. */
export interface PropVariables {
  /** Variables that hold all the props, or the rest of them: `props`, `...others`. */
  objects: Set<string>;
  /** Variables that hold one prop, each with that prop's name. */
  single: Map<string, string>;
}

export const noProps = (): PropVariables => ({ objects: new Set(), single: new Map() });

function unwrapped(node: Node): Node {
  switch (node.type) {
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "ChainExpression":
      return unwrapped(node.expression);
    default:
      return node;
  }
}

/** Notes the variables of a pattern that is given the props. */
export function bindProps(props: PropVariables, pattern: Node | undefined): PropVariables {
  if (pattern?.type === "Identifier") props.objects.add(pattern.name);
  if (pattern?.type === "AssignmentPattern") bindProps(props, pattern.left);
  if (pattern?.type !== "ObjectPattern") return props;
  for (const property of pattern.properties) {
    if (property.type === "RestElement") bindProps(props, property.argument);
    else if (property.key.type === "Identifier") {
      const variable = property.value.type === "AssignmentPattern" ? property.value.left : property.value;
      if (variable.type === "Identifier") props.single.set(variable.name, property.key.name);
    }
  }
  return props;
}

/** The props that a callback can see. Its parameters hide variables of the same name, as in `render={(props) => …}`. */
export function propsInCallback(props: PropVariables, parameters: Node[]): PropVariables {
  const own = parameters.reduce(bindProps, noProps());
  const isHidden = (name: string) => own.objects.has(name) || own.single.has(name);
  return {
    objects: new Set([...props.objects].filter((name) => !isHidden(name))),
    single: new Map([...props.single].filter(([name]) => !isHidden(name))),
  };
}

/** A class component's `this`, or the global of an Astro component. */
const hasProps = (node: Node) =>
  node.type === "ThisExpression" || (node.type === "Identifier" && node.name === "Astro");

/** Whether an expression is the props, also after a function such as `mergeProps` or `omit` has been through them. */
export function isProps(props: PropVariables, expression: Node): boolean {
  const node = unwrapped(expression);
  switch (node.type) {
    case "Identifier":
      return props.objects.has(node.name);
    case "MemberExpression":
      return hasProps(node.object) && "name" in node.property && node.property.name === "props";
    case "CallExpression":
      return node.arguments.some((argument) => isProps(props, argument));
    case "SpreadElement":
      return isProps(props, node.argument);
    case "ObjectExpression":
      return node.properties.some((each) => isProps(props, each.type === "Property" ? each.value : each));
    default:
      return false;
  }
}

/** Follows the props through `const { size, ...rest } = props` and `const merged = useDefaults(props)`. */
export function noteDeclaration(props: PropVariables, pattern: Node, value: Node): void {
  if (!isProps(props, value)) return;
  // Most calls that take the props give something else back, as `useRecord(props)` does.
  const staysProps =
    value.type !== "CallExpression" || (pattern.type === "Identifier" && /props|rest/i.test(pattern.name));
  if (staysProps) bindProps(props, pattern);
}

function propName(props: PropVariables, node: Node): string | undefined {
  if (node.type === "Identifier") return props.single.get(node.name);
  const isOfProps = node.type === "MemberExpression" && !node.computed && isProps(props, node.object);
  return isOfProps && "name" in node.property ? node.property.name : undefined;
}

export type TagContent = "children" | "prop" | "words" | "value";

/** What an expression puts on the page, apart from the tags in it. */
export function contentOf(props: PropVariables, expression: Node): TagContent[] {
  const node = unwrapped(expression);
  const prop = propName(props, node);
  if (prop) return [prop === "children" ? "children" : "prop"];
  switch (node.type) {
    case "JSXElement":
    case "JSXFragment":
    case "JSXEmptyExpression":
      return [];
    case "Literal":
      return typeof node.value === "string" && hasWords(node.value) ? ["words"] : [];
    case "TemplateLiteral":
      return [node.quasis.some(({ value }) => hasWords(value.raw)) ? "words" : "value"];
    case "ConditionalExpression":
      return [...contentOf(props, node.consequent), ...contentOf(props, node.alternate)];
    case "LogicalExpression":
      return [...(node.operator === "&&" ? [] : contentOf(props, node.left)), ...contentOf(props, node.right)];
    case "CallExpression":
      // A call that starts with a literal is taken for a translation, such as `t("cart.pay")`.
      return node.arguments[0]?.type === "Literal" ? ["words"] : ["value"];
    default:
      return ["value"];
  }
}
