import type * as z from "zod/mini";

export type Parsed<T> = { ok: true; value: T } | { ok: false; problem: string };

function describe(issue: z.core.$ZodIssue): string {
  const path = issue.path.map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`)).join("");
  const subject = path.replace(/^\./, "") || "the value";
  if (issue.code === "invalid_type") return `${subject} must be of type ${issue.expected}`;
  if (issue.code === "invalid_value") return `${subject} must be one of ${issue.values.join(", ")}`;
  if (issue.code === "too_big") return `${subject} is over its limit of ${issue.maximum}`;
  if (issue.code === "too_small") return `${subject} is empty or too small`;
  return issue.code === "custom" ? `${subject} ${issue.message}` : `${subject} is not valid`;
}

/**
 * Checks a value against a schema that transforms nothing, and hands back the very same value.
 * Zod's own copy would reorder keys, and stored records must come through a rewrite untouched.
 */
export function check<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): Parsed<z.infer<Schema>> {
  const issue = schema.safeParse(value).error?.issues[0];
  return issue ? { ok: false, problem: describe(issue) } : { ok: true, value: value as z.infer<Schema> };
}
