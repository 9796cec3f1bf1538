import { configObjects } from "./config-objects.ts";
import { parseConfig } from "./module.ts";
import { CannotEdit, readText, withoutBom } from "./text.ts";

/** The settings that a config module writes as plain values. Empty if there is no file, or it cannot be followed. */
export function literalSettings(file: string | undefined): Record<string, unknown> {
  if (!file) return {};
  try {
    const objects = configObjects(parseConfig(file, withoutBom(readText(file) ?? "")));
    const settings = objects
      .flatMap(({ properties }) => properties)
      .flatMap((property) => {
        if (property.type !== "Property" || property.computed || property.value.type !== "Literal") return [];
        const { key, value } = property;
        return [[key.type === "Literal" ? key.value : Reflect.get(key, "name"), value.value]];
      });
    return Object.fromEntries(settings);
  } catch (error) {
    if (error instanceof CannotEdit) return {};
    throw error;
  }
}
