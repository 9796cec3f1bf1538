import type * as z from "zod/mini";

type Definition = z.core.$ZodTypes["_zod"]["def"];

/**
 * Whether a value passes a schema. Zod's own pass builds a copy and a list of issues at every field, which in a process
 * that has just started uses up most of the Stop hook's margin. This walks the plain kinds and builds nothing. It is for
 * that one path: everything else validates with zod alone.
 */
export function conforms(schema: z.core.$ZodType, value: unknown): boolean {
  const def = schema._zod.def as Definition;
  const hasOwnChecks = def.checks?.length || "coerce" in def || "check" in def;
  switch (hasOwnChecks ? "left to zod" : def.type) {
    case "unknown":
      return true;
    case "string":
    case "boolean":
      return typeof value === def.type;
    case "number":
      return Number.isFinite(value);
    case "enum":
      return schema._zod.values?.has(value as string) ?? false;
    case "record": {
      const { keyType, valueType } = def as z.core.$ZodRecordDef;
      if (keyType._zod.def.type !== "string" || value?.constructor !== Object) break;
      return Object.entries(value).every(([key, item]) => conforms(keyType, key) && conforms(valueType, item));
    }
    case "optional":
      return value === undefined || conforms((def as z.core.$ZodOptionalDef).innerType, value);
    case "array":
      return Array.isArray(value) && value.every((item) => conforms((def as z.core.$ZodArrayDef).element, item));
    case "object": {
      const { shape, catchall } = def as z.core.$ZodObjectDef;
      if (catchall && catchall._zod.def.type !== "unknown") break;
      if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
      for (const key in shape) {
        const field = shape[key] as z.core.$ZodType;
        const isOptional = Boolean(field._zod.optin);
        const passes = key in value ? conforms(field, (value as Record<string, unknown>)[key]) : isOptional;
        if (!passes) return false;
      }
      return true;
    }
  }
  return (schema as z.ZodMiniType).safeParse(value).success;
}
