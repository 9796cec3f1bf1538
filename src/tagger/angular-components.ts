import { type Class, type Expression, type Node, type ObjectExpression, parseSync, Visitor } from "oxc-parser";

/** A class with `@Component`, as far as its own file tells. */
export interface AngularComponent {
  name: string;
  selector: string | undefined;
  /** The properties that take a value from the component's use. */
  inputs: string[];
  templateUrl: string | undefined;
  /** Where an inline template is, inside its quotes. One that is computed has no place in the file. */
  inline: { start: number; end: number } | undefined;
}

const SIGNAL_INPUTS = ["input", "model"];

function textOf(node: Expression | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

function fieldOf({ properties }: ObjectExpression, name: string): Expression | undefined {
  for (const property of properties) {
    if (property.type !== "Property" || property.computed) continue;
    const { key, value } = property;
    if (key.type === "Identifier" ? key.name === name : key.type === "Literal" && key.value === name) return value;
  }
  return undefined;
}

/** The names in what a call calls: `input.required()` has two. */
function namesCalled(node: Node | null): string[] {
  if (node?.type !== "CallExpression") return [];
  const { callee } = node;
  const parts = callee.type === "MemberExpression" ? [callee.object, callee.property] : [callee];
  return parts.flatMap((part) => (part.type === "Identifier" ? part.name : []));
}

function inputsOf({ body }: Class): string[] {
  return body.body.flatMap((member) => {
    if (!("key" in member) || member.key.type !== "Identifier") return [];
    const isDecorated = member.decorators.some(({ expression }) => namesCalled(expression).includes("Input"));
    const isSignal = namesCalled(member.value).some((name) => SIGNAL_INPUTS.includes(name));
    return isDecorated || isSignal ? member.key.name : [];
  });
}

function componentOf(declaration: Class, decoratorNames: string[]): AngularComponent | undefined {
  const call = declaration.decorators
    .map(({ expression }) => expression)
    .find((expression) => namesCalled(expression).some((name) => decoratorNames.includes(name)));
  const settings = call?.type === "CallExpression" ? call.arguments[0] : undefined;
  if (settings?.type !== "ObjectExpression" || !declaration.id) return undefined;
  const template = fieldOf(settings, "template");
  return {
    name: declaration.id.name,
    selector: textOf(fieldOf(settings, "selector")),
    inputs: inputsOf(declaration),
    templateUrl: textOf(fieldOf(settings, "templateUrl")),
    inline:
      template && textOf(template) !== undefined ? { start: template.start + 1, end: template.end - 1 } : undefined,
  };
}

/** The components in a TypeScript file. A file that does not parse has none. */
export function componentsIn(code: string): AngularComponent[] {
  if (!code.includes("Component")) return [];
  const { program, errors } = parseSync("file.ts", code, { preserveParens: false });
  if (errors.length) return [];
  const decoratorNames = ["Component"];
  const classes: Class[] = [];
  new Visitor({
    ImportSpecifier({ imported, local }) {
      if (imported.type === "Identifier" && imported.name === "Component") decoratorNames.push(local.name);
    },
    ClassDeclaration: (declaration) => void classes.push(declaration),
  }).visit(program);
  return classes.flatMap((declaration) => componentOf(declaration, decoratorNames) ?? []);
}
