import { MAX_RECIPE_JSON_CHARS } from "./limits.ts";
import type { Parsed } from "./parse.ts";

export const MOCK_STATES = [
  "empty",
  "one",
  "many",
  "long",
  "sparse",
  "mixed",
  "loading",
  "error",
  "forbidden",
] as const;

/** What a call's real answer is turned into. */
export type MockState = (typeof MOCK_STATES)[number];

/** A state of the page that anybody can return to. */
export interface Recipe {
  version: 1 | 2;
  /** Keys read `rest:GET /api/orders/:id`, `trpc:order.list` or `graphql:OperationName`. */
  calls: { key: string; state: MockState }[];
  /** Feature flags for the app to show. */
  flags?: Record<string, unknown>;
  /** Who the app should draw the page for. It grants nothing. */
  as?: { role?: string; permissions?: string[] | Record<string, boolean> };
  /** The page that the recipe was made on. */
  route?: string;
  /** What the reviewer asked for, in words. */
  request?: string;
}

const CALL_KEY = /^(rest:[A-Z]+ |trpc:|graphql:)\S/;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const isText = (value: unknown) => value === undefined || typeof value === "string";

function callProblem(call: unknown, index: number): string | undefined {
  if (!isRecord(call) || typeof call.key !== "string" || !CALL_KEY.test(call.key)) {
    return `calls[${index}].key must read like "rest:GET /api/orders", "trpc:order.list" or "graphql:Orders"`;
  }
  if (MOCK_STATES.some((state) => state === call.state)) return undefined;
  return `calls[${index}].state must be one of ${MOCK_STATES.join(", ")}`;
}

function identityProblem(identity: unknown): string | undefined {
  if (!isRecord(identity)) return "as must be an object";
  if (!isText(identity.role)) return "as.role must be text";
  const { permissions = [] } = identity;
  const valid = Array.isArray(permissions)
    ? permissions.every((name) => typeof name === "string")
    : isRecord(permissions) && Object.values(permissions).every((granted) => typeof granted === "boolean");
  return valid ? undefined : "as.permissions must be a list of names, or names with true or false";
}

function jsonLength(value: unknown): number {
  try {
    return JSON.stringify(value).length;
  } catch {
    // Circular, or nested deeper than the stack.
    return Number.POSITIVE_INFINITY;
  }
}

const TOO_LARGE = `the recipe is over its limit of ${MAX_RECIPE_JSON_CHARS} characters`;

function problemWith(value: unknown): string | undefined {
  if (!isRecord(value)) return "the recipe must be a JSON object";
  if (jsonLength(value) > MAX_RECIPE_JSON_CHARS) return TOO_LARGE;
  if (value.version !== 1 && value.version !== 2) return "version must be 1 or 2";
  if (!Array.isArray(value.calls)) return "calls must be a list";
  if (value.flags !== undefined && !isRecord(value.flags)) return "flags must be an object";
  if (!isText(value.route)) return "route must be text";
  if (!isText(value.request)) return "request must be text";
  return value.calls.map(callProblem).find(Boolean) ?? (value.as === undefined ? undefined : identityProblem(value.as));
}

/** Checks a recipe and hands back the same value, unknown fields included. No zod, since the browser runs it too. */
export function parseRecipe(value: unknown): Parsed<Recipe> {
  const problem = problemWith(value);
  return problem ? { ok: false, problem } : { ok: true, value: value as Recipe };
}

/** The recipe's JSON in unpadded base64url. */
export function encodeRecipe(recipe: Recipe): string {
  const bytes = new TextEncoder().encode(JSON.stringify(recipe));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

export function decodeRecipe(encoded: string): Parsed<Recipe> {
  // A character is at most three bytes, and three bytes are four letters.
  if (encoded.length > MAX_RECIPE_JSON_CHARS * 4) return { ok: false, problem: TOO_LARGE };
  try {
    const bytes = Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    return parseRecipe(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return { ok: false, problem: "the recipe is not JSON in base64url, so the link may have been cut short" };
  }
}

/** `url` with this recipe in place of any other, or with none. The rest of the address keeps its exact spelling. */
export function replayLink(url: string, recipe?: Recipe): string {
  const [, page, query = "", fragment] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url) ?? [];
  const pairs = query.split("&").filter((pair) => pair && !/^maple-mock(=|$)/.test(pair));
  if (recipe) pairs.push(`maple-mock=${encodeRecipe(recipe)}`);
  return `${page}${pairs.length ? "?" : ""}${pairs.join("&")}${fragment}`;
}
