import { MapleError } from "../review/error.ts";

export type Env = Readonly<Record<string, string | undefined>>;

/** A variable's value. An empty one counts as unset. */
export function variable(env: Env, name: string): string | undefined {
  const value = env[name]?.trim();
  if (value && /^\$\{[\w:-]+\}$/.test(value)) {
    throw new MapleError("unexpanded_variable", {
      problem: `${name} is the unexpanded text ${value}: whatever started Maple had no such variable to put there.`,
      fix: "Export it in the shell that starts your agent or build, or remove it from the configuration.",
    });
  }
  return value || undefined;
}

export function urlVariable(env: Env, name: string): string | undefined {
  const value = variable(env, name);
  if (value === undefined || (/^https?:\/\//i.test(value) && URL.canParse(value.replaceAll("{branch}", "branch")))) {
    return value?.replace(/\/$/, "");
  }
  throw new MapleError("bad_url", {
    problem: `${name} is not an http(s) address.`,
    fix: "Give the whole address, beginning with https://.",
  });
}

export function firstVariable(env: Env, ...names: string[]): string | undefined {
  return names.map((name) => variable(env, name)).find(Boolean);
}

/** The error for a variable that `needer` cannot do without. */
export function missingVariable(name: string, { needer, fix }: { needer: string; fix: string }): MapleError {
  return new MapleError("missing_variable", { problem: `${name} is not set; ${needer} cannot start without it.`, fix });
}
