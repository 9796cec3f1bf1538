import { type CallExpression, type Node, type ObjectExpression, Visitor } from "oxc-parser";
import { configObjects, propertyOf } from "./config-objects.ts";
import { itemsOf, removeItem } from "./list.ts";
import { type ConfigModule, parseConfig } from "./module.ts";
import { CannotEdit, splice, type TextSplice } from "./text.ts";

export const isMapleCall = (node: Node | null): node is CallExpression =>
  node?.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "maple";

/** The call in an object's `vite.plugins`, and the edits that remove it with whatever it would leave empty. */
function removalFrom(text: string, config: ObjectExpression) {
  const vite = propertyOf(config, "vite");
  if (vite?.value.type !== "ObjectExpression") return [];
  const plugins = propertyOf(vite.value, "plugins");
  if (plugins?.value.type !== "ArrayExpression") return [];
  const call = plugins.value.elements.find(isMapleCall);
  if (!call) return [];
  const levels = [
    { list: itemsOf(plugins.value), item: call },
    { list: itemsOf(vite.value), item: plugins },
  ];
  const { list, item } = levels.find(({ list }) => list.items.length > 1) ?? { list: itemsOf(config), item: vite };
  return [{ call, edits: removeItem(text, list, item) }];
}

function importRemoval(text: string, { program }: ConfigModule): TextSplice | undefined {
  const line = program.body.find(
    (node) => node.type === "ImportDeclaration" && node.source.value === "maple-loop/vite",
  );
  if (line?.type !== "ImportDeclaration" || line.specifiers.length !== 1) return undefined;
  // At the top of a file, the empty line below it goes too.
  const rest = line.start === 0 ? /^\s*/ : /^[ \t]*(\r\n?|\n)?/;
  return { start: line.start, end: line.end + (rest.exec(text.slice(line.end))?.[0].length ?? 0), text: "" };
}

function countCalls({ program }: ConfigModule): number {
  const calls: CallExpression[] = [];
  new Visitor({ CallExpression: (call) => calls.push(call) }).visit(program);
  return calls.filter(isMapleCall).length;
}

/** A framework's config without Maple in its `vite.plugins`, and the code of the options that the plugin had there. */
export function withoutVitePlugin(file: string, text: string): { text: string; options: string } {
  const config = parseConfig(file, text);
  const removals = configObjects(config).flatMap((object) => removalFrom(text, object));
  const unimport = importRemoval(text, config);
  const [options, ...others] = new Set(
    removals.map(({ call }) => call.arguments.map(({ start, end }) => text.slice(start, end)).join(", ")),
  );
  if (!unimport || options === undefined || others.length > 0 || removals.length !== countCalls(config)) {
    throw new CannotEdit("uses Maple's Vite plugin in a way that cannot be replaced safely");
  }
  return { text: splice(text, [unimport, ...removals.flatMap(({ edits }) => edits)]), options };
}
