import { type CallExpression, type ObjectExpression, parseSync, Visitor } from "oxc-parser";
import { propertyOf } from "./config-objects.ts";
import { appendItem, itemsOf } from "./list.ts";
import { parseConfig } from "./module.ts";
import { usesPlugin } from "./plugin.ts";
import { CannotEdit, insertAt, splice, type TextSplice } from "./text.ts";
import { isMapleCall } from "./vite-plugin.ts";

const OPTION = "mountRoute: true";

/** Whether Astro's config has an `adapter`, also one that it sets only under some condition. */
export function namesAdapter(file: string, text: string): boolean {
  const objects: ObjectExpression[] = [];
  new Visitor({ ObjectExpression: (object) => objects.push(object) }).visit(parseSync(file, text).program);
  return objects
    .flatMap(({ properties }) => properties)
    .some((property) => "key" in property && "name" in property.key && property.key.name === "adapter");
}

function addOption(text: string, call: CallExpression): TextSplice[] {
  const [options] = call.arguments;
  if (!options) return [insertAt(call.end - 1, `{ ${OPTION} }`)];
  if (options.type !== "ObjectExpression") throw new CannotEdit("does not write Maple's options in place");
  // Either one says that the user has chosen where the route is.
  if (propertyOf(options, "mountRoute") || propertyOf(options, "route")) return [];
  return appendItem(text, itemsOf(options), OPTION);
}

/** Astro's config with the integration's option that adds the route to a preview. */
export function withMountedRoute(file: string, text: string): string {
  const calls: CallExpression[] = [];
  new Visitor({ CallExpression: (call) => calls.push(call) }).visit(parseConfig(file, text).program);
  const own = usesPlugin(text, { entry: "astro" }) ? calls.filter(isMapleCall) : [];
  if (own.length === 0) throw new CannotEdit("has no call of Maple's integration that could take the option");
  return splice(
    text,
    own.flatMap((call) => addOption(text, call)),
  );
}
