import fc from "fast-check";
import { expect, it } from "vitest";
import { slugOf } from "./slug.ts";

it.each([
  ["Feature/Cart_v2.1", "feature-cart_v2.1"],
  ["a--b", "a-b"],
  ["../..", "default"],
  ["日本語", "default"],
  [".hidden-", "hidden"],
])("files %s under %s", (branch, slug) => {
  expect(slugOf(branch)).toBe(slug);
});

it("makes one safe folder name of any text, and leaves that name alone", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), (branch) => {
      const slug = slugOf(branch);
      expect(slug).toMatch(/^\w([a-z0-9._-]*\w)?$/);
      expect(slugOf(slug)).toBe(slug);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
