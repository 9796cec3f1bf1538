import type { Node } from "oxc-parser";
import { bindProps, noProps, noteDeclaration, type PropVariables, propsInCallback } from "./jsx-props.ts";

/** What is known about the component around a node. */
export interface ComponentScope {
  component?: string | undefined;
  props: PropVariables;
  /** The name that a function found here would take, as in `const Card = memo(() => …)`. */
  offered?: string | undefined;
}

/** What these return is no component, whatever it is named: `const Rows = items.map(…)` is a list. */
const VALUE_MAKERS = new Set(["map", "flatMap", "from", "reduce", "useMemo"]);

const isComponentName = (name: string | undefined) => name !== undefined && /^\p{Lu}/u.test(name);

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type !== "MemberExpression" || node.computed) return undefined;
  const owner = nameOf(node.object);
  const member = nameOf(node.property);
  return isComponentName(owner) && isComponentName(member) ? `${owner}.${member}` : member;
}

function offer(scope: ComponentScope, name: string | undefined): ComponentScope {
  const offered = isComponentName(name) ? name : undefined;
  return offered === scope.offered ? scope : { ...scope, offered };
}

/**
 * The scope of a node's children. A name travels from a declaration, through wrappers such as `memo(forwardRef(…))`,
 * to the function that it names. Callbacks and helpers in lower case belong to the component around them.
 */
export function scopeInside(node: Node, scope: ComponentScope, defaultName: () => string | undefined): ComponentScope {
  switch (node.type) {
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
    case "ClassDeclaration":
    case "ClassExpression": {
      const own = node.id?.name;
      const component = isComponentName(own) ? own : scope.offered;
      const parameters = "params" in node ? node.params : [];
      if (component) return { component, props: bindProps(noProps(), parameters[0]) };
      return { component: scope.component, props: propsInCallback(scope.props, parameters) };
    }
    case "VariableDeclarator":
      if (node.init) noteDeclaration(scope.props, node.id, node.init);
      return offer(scope, nameOf(node.id));
    case "AssignmentExpression":
      return offer(scope, nameOf(node.left));
    case "ExportDefaultDeclaration":
      return offer(scope, defaultName());
    case "Property": {
      const key = nameOf(node.key);
      return key === "setup" || key === "render" ? scope : offer(scope, key);
    }
    case "CallExpression":
      return VALUE_MAKERS.has(nameOf(node.callee) ?? "") ? offer(scope, undefined) : scope;
    case "JSXElement":
    case "JSXFragment":
      // `const BellIcon = createSvgIcon(<path />)` makes a component without declaring a function.
      return scope.offered?.endsWith("Icon") ? { component: scope.offered, props: noProps() } : offer(scope, undefined);
    case "ObjectExpression":
    case "ConditionalExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return scope;
    default:
      return offer(scope, undefined);
  }
}
