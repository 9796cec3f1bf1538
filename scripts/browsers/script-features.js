import ts from "typescript";
import { compatOf } from "./support.js";

/** MDN lists a member under each class that has it, and TypeScript under the mixin that declares it. */
function classNamesOf(type, checker) {
  const parts = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  const names = parts.flatMap((part) => classNamesOf(part, checker));
  return [checker.getApparentType(type).getSymbol()?.name, ...names];
}

function featureOf(name, ownerNames) {
  const paths = ownerNames.filter(Boolean).flatMap((owner) => {
    const builtin = owner.replace(/^Readonly|Constructor$|Object$(?<!^Object)/g, "");
    return [`api.${owner}.${name}`, `api.${owner}.${name}_static`, `javascript.builtins.${builtin}.${name}`];
  });
  return paths.find(compatOf);
}

/** The names in a file that the browser provides. A call written `x?.()` does without its function, and is left out. */
export function scriptFeatures(source, program) {
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()));
  const features = [];

  function addMember(name, owner) {
    const type = checker.getTypeAtLocation(owner).getNonNullableType();
    const symbol = checker.getApparentType(type).getProperty(name);
    if (!isBuiltIn(symbol)) return;
    const declaredIn = symbol.declarations[0].parent.name?.text;
    features.push(featureOf(name, [declaredIn, ...classNamesOf(type, checker), owner.text]));
  }

  function visit(node) {
    if (
      ts.isTypeNode(node) ||
      (ts.isCallExpression(node.parent) && node.parent.expression === node && node.parent.questionDotToken)
    )
      return;
    if (ts.isPropertyAccessExpression(node)) {
      addMember(node.name.text, node.expression);
      visit(node.expression);
      return;
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      addMember((node.propertyName ?? node.name).text ?? "", node.parent);
    } else if (ts.isIdentifier(node) && isBuiltIn(checker.getSymbolAtLocation(node))) {
      const name = node.text;
      features.push([`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].find(compatOf));
    }
    ts.forEachChild(node, visit);
  }
  ts.forEachChild(source, visit);
  return features.filter(Boolean);
}
