import type { ObjectExpression, ObjectProperty } from "oxc-parser";
import { configObjects } from "./config-objects.ts";
import { appendItem, prependItem } from "./list.ts";
import { type ConfigModule, parseConfig } from "./module.ts";
import { CannotEdit, insertAt, splice, type TextSplice } from "./text.ts";

/** How a framework's config takes Maple. */
export interface PluginUse {
  entry: "vite" | "webpack" | "next";
  /** The key that holds Vite's options, in a framework built on it. */
  under?: string;
}

const importedName = ({ entry }: PluginUse) => (entry === "next" ? "withMaple" : "maple");

function nested([key, ...rest]: readonly string[]): string {
  return rest.length > 0 ? `${key}: { ${nested(rest)} }` : `${key}: [maple()]`;
}

const pathOf = ({ under }: PluginUse) => (under ? [under, "plugins"] : ["plugins"]);

function propertyOf({ properties }: ObjectExpression, name: string): ObjectProperty | undefined {
  const last = properties.findLast((property) => {
    if (property.type === "SpreadElement" || property.computed) return true;
    const { key } = property;
    return (key.type === "Identifier" && key.name === name) || (key.type === "Literal" && key.value === name);
  });
  if (!last) return undefined;
  if (last.type === "Property" && !last.computed && !last.method && last.kind === "init") return last as ObjectProperty;
  throw new CannotEdit(`may get its "${name}" from another object, which an edit would override`);
}

function addTo(text: string, object: ObjectExpression, path: readonly string[], use: PluginUse): TextSplice[] {
  const [name = "", ...rest] = path;
  const property = propertyOf(object, name);
  if (!property) return appendItem(text, { ...object, items: object.properties }, nested(path));
  const { value } = property;
  if (rest.length > 0) {
    if (value.type === "ObjectExpression") return addTo(text, value, rest, use);
    throw new CannotEdit(`does not write its "${name}" options in place`);
  }
  if (value.type === "ArrayExpression") {
    return prependItem(text, { ...value, items: value.elements.filter((item) => item !== null) }, "maple()");
  }
  // Vite flattens its list and skips what is missing; webpack does neither.
  const { before, after } =
    use.entry === "vite" ? { before: "[maple(), ", after: "]" } : { before: "[maple(), ...((", after: ") ?? [])]" };
  return [insertAt(value.start, (property.shorthand ? `${name}: ` : "") + before), insertAt(value.end, after)];
}

function wrapExport({ exported, statement }: ConfigModule): TextSplice[] {
  const { type, id } = exported as { type: string; id?: { name: string } | null };
  if (type === "FunctionDeclaration" && id) {
    // Its name may be used elsewhere in the file, so it stays a declaration.
    const unexport = { start: statement.start, end: exported.start, text: "" };
    return [unexport, insertAt(statement.end, `\n\nexport default withMaple(${id.name});`)];
  }
  return [insertAt(exported.start, "withMaple("), insertAt(exported.end, type === "FunctionDeclaration" ? ");" : ")")];
}

/** Whether a config imports Maple's plugin, other than in a comment. */
export function usesPlugin(text: string, { entry }: PluginUse): boolean {
  const notInComment = /^(?!\s*(\/\/|\/\*|\*))/.source;
  return new RegExp(`${notInComment}.*["']maple-loop/${entry}["']`, "m").test(text);
}

export function addPlugin(file: string, text: string, use: PluginUse): string {
  if (usesPlugin(text, use)) return text;
  const config = parseConfig(file, text);
  const name = importedName(use);
  if (config.declares(name)) throw new CannotEdit(`already has something named ${name}, which Maple's replaces`);
  const edits =
    use.entry === "next"
      ? wrapExport(config)
      : configObjects(config).flatMap((object) => addTo(text, object, pathOf(use), use));
  return splice(text, [config.addImport(name, `maple-loop/${use.entry}`), ...edits]);
}

/** The least config that has the plugin. */
export function pluginExample(use: PluginUse): string {
  const config = use.entry === "next" ? "withMaple({})" : `{ ${nested(pathOf(use))} }`;
  return `import { ${importedName(use)} } from "maple-loop/${use.entry}";\n\nexport default ${config};\n`;
}
