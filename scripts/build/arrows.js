import MagicString from "magic-string";
import { parseSync, visitorKeys } from "oxc-parser";

const childrenOf = (node) => visitorKeys[node.type].flatMap((key) => node[key] ?? []).filter(Boolean);
const isPlainFunction = ({ type }) => type === "FunctionDeclaration" || type === "FunctionExpression";

function* within(node, enters = () => true) {
  for (const child of childrenOf(node)) {
    yield child;
    if (enters(child)) yield* within(child, enters);
  }
}

const isOwnBinding = ({ type, name, meta }) =>
  type === "ThisExpression" || name === "arguments" || meta?.name === "new";

/** The names that the code uses as classes, which an arrow function cannot be. */
function constructorsIn(program) {
  const names = new Set();
  for (const node of within(program)) {
    if (node.type === "NewExpression") names.add(node.callee.name);
    if (node.operator === "instanceof") names.add(node.right.name);
    if (node.property?.name === "prototype") names.add(node.object.name);
    if (node.superClass) names.add(node.superClass.name);
  }
  return names;
}

const namesIn = (node) => [...within(node)].flatMap(({ type, name }) => (type === "Identifier" ? name : []));

/** The declarations that may be called before their own line has run, by a statement above it or through another. */
function hoistedAmong(statements) {
  const functions = statements.filter(({ type }) => type === "FunctionDeclaration");
  const reached = new Set();
  function reachFrom(node) {
    const names = namesIn(node);
    for (const callee of functions) {
      if (reached.has(callee) || !names.includes(callee.id.name)) continue;
      reached.add(callee);
      reachFrom(callee);
    }
  }
  const hoisted = new Set();
  for (const statement of statements) {
    if (!functions.includes(statement)) reachFrom(statement);
    else if (reached.has(statement)) hoisted.add(statement);
  }
  return hoisted;
}

/** Turns function declarations into arrow functions where that changes nothing. No minifier does it by itself. */
export function withArrows(fileName, code, keyword) {
  const { program } = parseSync(fileName, code);
  const constructors = constructorsIn(program);
  const edited = new MagicString(code);
  const canBeArrow = (node) =>
    node.type === "FunctionDeclaration" &&
    !node.generator &&
    !constructors.has(node.id.name) &&
    ![...within(node, (child) => !isPlainFunction(child))].some(isOwnBinding);

  const functions = [...within(program)].filter(({ type }) => type.includes("Function"));
  for (const { body: statements } of [program, ...functions.map(({ body }) => body)]) {
    if (!Array.isArray(statements) || !statements.some(canBeArrow)) continue;
    const hoisted = hoistedAmong(statements);
    for (const { id, async, body, start, end } of statements.filter((each) => canBeArrow(each) && !hoisted.has(each))) {
      edited.overwrite(start, id.end, `${keyword} ${id.name}=${async ? "async" : ""}`);
      edited.appendLeft(body.start, "=>");
      edited.appendLeft(end, ";");
    }
  }
  return edited.toString();
}
