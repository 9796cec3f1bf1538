import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_RECIPE_JSON_CHARS } from "./limits.ts";
import { decodeRecipe, encodeRecipe, MOCK_STATES, parseRecipe, replayLink } from "./recipe.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const text = fc.string({ unit: "binary", maxLength: 12 });
const key = fc
  .tuple(fc.constantFrom("rest:GET /", "rest:POST /api/", "trpc:a", "graphql:A"), text)
  .map((parts) => parts.join(""));
const recipes = fc
  .record(
    {
      version: fc.constantFrom(1, 2),
      calls: fc.array(fc.record({ key, state: fc.constantFrom(...MOCK_STATES) }), { maxLength: 8 }),
      flags: fc.dictionary(text, fc.oneof(fc.boolean(), fc.integer(), text), { maxKeys: 4 }),
      as: fc.record({ role: text, permissions: fc.array(text, { maxLength: 4 }) }, { requiredKeys: [] }),
      route: text,
      fromLaterRelease: text,
    },
    { requiredKeys: ["version", "calls"] },
  )
  .map((recipe) => JSON.parse(JSON.stringify(recipe)));

function expectVerdict(parsed) {
  if (parsed.ok) expect(parsed.value.calls.every(({ state }) => MOCK_STATES.includes(state))).toBe(true);
  else expect(parsed.problem).toMatch(/must|limit|not JSON/);
}

describe("for any input", () => {
  it("a recipe comes back from its link as it went in, encoded as Node would", () => {
    const property = fc.property(recipes, (recipe) => {
      const encoded = new URL(replayLink("https://shop.test/a?b=1#c", recipe)).searchParams.get("maple-mock");
      expect(encoded).toBe(Buffer.from(JSON.stringify(recipe)).toString("base64url"));
      expect(decodeRecipe(encoded)).toEqual({ ok: true, value: recipe });
    });
    fc.assert(property, SEEDED);
  });

  it("a recipe with one field replaced is accepted or refused with a reason", () => {
    const field = fc.constantFrom("version", "calls", "flags", "as", "route", "request");
    const value = fc.oneof(fc.anything({ withBigInt: true }), fc.array(fc.record({ key, state: fc.anything() })));
    fc.assert(
      fc.property(recipes, field, value, (recipe, name, other) =>
        expectVerdict(parseRecipe({ ...recipe, [name]: other })),
      ),
      SEEDED,
    );
  });

  it("any text in a link is accepted or refused with a reason", () => {
    const encoded = fc.oneof(
      text,
      fc.json().map((json) => Buffer.from(json).toString("base64url")),
    );
    fc.assert(
      fc.property(encoded, (link) => expectVerdict(decodeRecipe(link))),
      SEEDED,
    );
  });

  it("a link that was cut short is refused", () => {
    const property = fc.property(recipes, fc.nat(), (recipe, at) => {
      const encoded = encodeRecipe(recipe);
      expect(decodeRecipe(encoded.slice(0, at % encoded.length)).ok).toBe(false);
    });
    fc.assert(property, SEEDED);
  });

  it("a link holds one recipe, and taking it out gives the address back", () => {
    const urls = fc.tuple(fc.webUrl({ withFragments: true }), fc.constantFrom("", "?a=%7E+b", "?a&b=maple-mock"));
    const property = fc.property(urls, recipes, recipes, ([page, query], first, second) => {
      const url = page.replace(/(?=#|$)/, query);
      expect(replayLink(replayLink(url, first), second)).toBe(replayLink(url, second));
      expect(replayLink(replayLink(url, first))).toBe(url);
    });
    fc.assert(property, SEEDED);
  });
});

it("takes a recipe at its limit, and refuses one just or far past it", () => {
  const empty = { version: 2, calls: [], request: "" };
  const ofLength = (length) => ({ ...empty, request: "語".repeat(length - JSON.stringify(empty).length) });
  expect(decodeRecipe(encodeRecipe(ofLength(MAX_RECIPE_JSON_CHARS))).ok).toBe(true);
  expect(parseRecipe(ofLength(MAX_RECIPE_JSON_CHARS + 1)).problem).toContain("limit of 4096");
  expect(decodeRecipe("A".repeat(50_000_000)).problem).toContain("limit of 4096");
});

it.each([
  [{ version: 3, calls: [] }, "version must be 1 or 2"],
  [{ version: 2, calls: [{ key: "/api/orders", state: "empty" }] }, "calls[0].key must read like"],
  [{ version: 2, calls: [{ key: "trpc:a", state: "huge" }] }, "calls[0].state must be one of empty"],
  [{ version: 2, calls: [], as: { permissions: [1] } }, "as.permissions must be"],
])("names what is wrong with %j", (recipe, problem) => {
  expect(parseRecipe(recipe).problem).toContain(problem);
});
