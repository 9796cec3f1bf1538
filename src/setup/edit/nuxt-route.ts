import type { ObjectExpression } from "oxc-parser";
import { configObjects, propertyOf } from "./config-objects.ts";
import { appendItem, itemsOf } from "./list.ts";
import { parseConfig } from "./module.ts";
import { CannotEdit, splice, type TextSplice } from "./text.ts";

const OPTION = "mountRoute: true";
export const MOUNT_ROUTE = `maple: { ${OPTION} }`;

function addTo(text: string, config: ObjectExpression): TextSplice[] {
  const options = propertyOf(config, "maple")?.value;
  if (!options) return appendItem(text, itemsOf(config), MOUNT_ROUTE);
  if (options.type !== "ObjectExpression") throw new CannotEdit('does not write its "maple" options in place');
  const given = propertyOf(options, "mountRoute")?.value;
  if (!given) return appendItem(text, itemsOf(options), OPTION);
  if (given.type === "Literal" && given.value === false) throw new CannotEdit("turns mountRoute off");
  return [];
}

/** A Nuxt config that has Maple's module mount the previews' route. */
export function withMountedRoute(file: string, text: string): string {
  const edits = configObjects(parseConfig(file, text)).flatMap((config) => addTo(text, config));
  return splice(text, edits);
}
