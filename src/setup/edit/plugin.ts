import type { ObjectExpression } from "oxc-parser";
import { configObjects, propertyOf } from "./config-objects.ts";
import { appendItem, itemsOf, prependItem } from "./list.ts";
import { type ConfigModule, parseConfig } from "./module.ts";
import { CannotEdit, insertAt, splice, type TextSplice } from "./text.ts";
import { withoutVitePlugin } from "./vite-plugin.ts";

/** How a framework's config takes Maple. */
export interface PluginUse {
  entry: "vite" | "webpack" | "next" | "astro" | "nuxt" | "storybook";
}

interface PluginList {
  key: string;
  /** Whether the framework flattens the list, and skips what is missing in it. */
  flattens: boolean;
  /** Whether Maple's item does the job of the Vite plugin, which then goes from `vite.plugins`. */
  replacesVite?: boolean;
}

const PLUGIN_LISTS: Record<Exclude<PluginUse["entry"], "next">, PluginList> = {
  vite: { key: "plugins", flattens: true },
  webpack: { key: "plugins", flattens: false },
  astro: { key: "integrations", flattens: true, replacesVite: true },
  nuxt: { key: "modules", flattens: false, replacesVite: true },
  storybook: { key: "addons", flattens: false },
};

/** Nuxt loads a module by its name, as Storybook does an addon, so their configs import nothing. */
function importedName({ entry }: PluginUse): string | undefined {
  if (entry === "nuxt" || entry === "storybook") return undefined;
  return entry === "next" ? "withMaple" : "maple";
}

/** Maple's item in the list. `options` is code, and `text` is the config, whose quotes the item takes. */
function itemFor({ entry }: PluginUse, options = "", text = ""): string {
  if (importedName({ entry })) return `maple(${options})`;
  const quote = /(?<=[:[(]\s*)["']/.exec(text)?.[0] ?? '"';
  const name = `${quote}maple-loop/${entry}${quote}`;
  return options ? `[${name}, ${options}]` : name;
}

function addTo(text: string, object: ObjectExpression, item: string, list: PluginList): TextSplice[] {
  const property = propertyOf(object, list.key);
  if (!property) return appendItem(text, itemsOf(object), `${list.key}: [${item}]`);
  const { value } = property;
  if (value.type === "ArrayExpression") return prependItem(text, itemsOf(value), item);
  const [before, after] = list.flattens ? [`[${item}, `, "]"] : [`[${item}, ...((`, ") ?? [])]"];
  return [insertAt(value.start, (property.shorthand ? `${list.key}: ` : "") + before), insertAt(value.end, after)];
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

function withImport(config: ConfigModule, use: PluginUse): TextSplice[] {
  const name = importedName(use);
  if (!name) return [];
  if (config.declares(name)) throw new CannotEdit(`already has something named ${name}, which Maple's replaces`);
  return [config.addImport(name, `maple-loop/${use.entry}`)];
}

export function addPlugin(file: string, source: string, use: PluginUse): string {
  if (usesPlugin(source, use)) return source;
  if (use.entry === "next") {
    const config = parseConfig(file, source);
    return splice(source, [...withImport(config, use), ...wrapExport(config)]);
  }
  const list = PLUGIN_LISTS[use.entry];
  const hasVitePlugin = list.replacesVite && usesPlugin(source, { entry: "vite" });
  const { text, options } = hasVitePlugin ? withoutVitePlugin(file, source) : { text: source, options: "" };
  const config = parseConfig(file, text);
  const imports = withImport(config, use);
  const item = itemFor(use, options, source);
  const edits = configObjects(config).flatMap((object) => addTo(text, object, item, list));
  return splice(text, [...imports, ...edits]);
}

/** The least config that has the plugin. */
export function pluginExample(use: PluginUse): string {
  const name = importedName(use);
  const imports = name ? `import { ${name} } from "maple-loop/${use.entry}";\n\n` : "";
  if (use.entry === "next") return `${imports}export default withMaple({});\n`;
  return `${imports}export default { ${PLUGIN_LISTS[use.entry].key}: [${itemFor(use)}] };\n`;
}
