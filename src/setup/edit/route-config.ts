import type { Expression } from "oxc-parser";
import { appendItem } from "./list.ts";
import { parseConfig } from "./module.ts";
import { insertAt, splice } from "./text.ts";

/** Whether React Router's `routes.ts` takes its routes from the names of the files in `routes/`. */
export const usesFlatRoutes = (text: string) =>
  text.includes("@react-router/fs-routes") && /^(?!\s*(\/\/|\/?\*)).*\bflatRoutes\(\)/m.test(text);

function withoutTypes(expression: Expression): Expression {
  const isTyped = expression.type === "TSSatisfiesExpression" || expression.type === "TSAsExpression";
  return isTyped ? withoutTypes(expression.expression) : expression;
}

/** Adds an entry to React Router's `routes.ts`, which exports a list of them or a promise of one. */
export function addRouteEntry(file: string, text: string, entry: string): string {
  const routes = withoutTypes(parseConfig(file, text).exported);
  if (routes.type === "ArrayExpression") {
    return splice(text, appendItem(text, { ...routes, items: routes.elements.filter((item) => item !== null) }, entry));
  }
  const isPlain = ["Identifier", "CallExpression", "ParenthesizedExpression"].includes(routes.type);
  const [open, close] = isPlain ? ["", ""] : ["(", ")"];
  return splice(text, [insertAt(routes.start, `[...(await ${open}`), insertAt(routes.end, `${close}), ${entry}]`)]);
}
