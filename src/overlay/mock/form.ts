import type { Parsed } from "../../review/parse.ts";
import { type MockState, parseRecipe, type Recipe } from "../../review/recipe.ts";

/** What the reviewer has chosen in the panel. */
export interface MockChoices {
  states: Record<string, MockState | "">;
  role: string;
  /** Names, with commas between them. */
  permissions: string;
  /** A line for each: `name`, or `name = value`. */
  flags: string;
}

function readValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function readFlags(text: string): Record<string, unknown> {
  const flags = new Map<string, unknown>();
  for (const line of text.split("\n")) {
    const [name = "", ...valueParts] = line.split("=");
    if (!name.trim()) continue;
    flags.set(name.trim(), valueParts.length ? readValue(valueParts.join("=").trim()) : true);
  }
  return Object.fromEntries(flags);
}

export function choicesOf(recipe: Recipe | null): MockChoices {
  const { role = "", permissions = [] } = recipe?.as ?? {};
  const granted = Array.isArray(permissions)
    ? permissions
    : Object.keys(permissions).filter((name) => permissions[name]);
  const flags = Object.entries(recipe?.flags ?? {}).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return {
    states: Object.fromEntries(recipe?.calls.map(({ key, state }) => [key, state]) ?? []),
    role,
    permissions: granted.join(", "),
    flags: flags.join("\n"),
  };
}

/** The recipe for these choices, or none if nothing is mocked. Permissions that were not edited stay as in `before`. */
export function recipeOf(choices: MockChoices, before: Recipe | null, route: string): Parsed<Recipe | undefined> {
  const calls = Object.entries(choices.states).flatMap(([key, state]) => (state ? { key, state } : []));
  const flags = readFlags(choices.flags);
  const hasFlags = Object.keys(flags).length > 0;
  const role = choices.role.trim() || undefined;
  const permissions =
    choices.permissions === choicesOf(before).permissions
      ? before?.as?.permissions
      : choices.permissions.match(/[^,\s]+/g);
  if (!calls.length && !hasFlags && !role && !permissions) return { ok: true, value: undefined };
  const identity = { ...(role && { role }), ...(permissions && { permissions }) };
  return parseRecipe({
    version: 2,
    calls,
    ...(hasFlags && { flags }),
    ...((role || permissions) && { as: identity }),
    route,
  });
}
