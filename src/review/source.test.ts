import fc from "fast-check";
import { expect, it } from "vitest";
import { parseSource } from "./source.ts";

it("reads back any path, line and column", () => {
  const position = fc.integer({ min: 1, max: 999_999 });
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: "grapheme" }), position, position, (path, line, column) => {
      expect(parseSource(`${path}:${line}:${column}`)).toEqual({ path, line, column });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it("gives a line from 1, or nothing, for any text", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a:01-\n") }), (text) => (parseSource(text)?.line ?? 1) >= 1),
    { seed: 1, numRuns: 1000 },
  );
  expect(parseSource("a.tsx:7")).toEqual({ path: "a.tsx", line: 7, column: 1 });
  expect(parseSource("1:".repeat(500_000))).toBeUndefined();
});
