import fc from "fast-check";
import { expect, it } from "vitest";
import { matchesOrigin, parseOriginPattern } from "./origins.ts";

it.each([
  ["https://*.shop.pages.dev", "https://fix-header.shop.pages.dev", true],
  ["https://*.shop.pages.dev", "https://shop.pages.dev", false],
  ["https://*.shop.pages.dev", "https://a.b.shop.pages.dev", false],
  ["https://*.shop.pages.dev", "https://a.shop.pages.dev.evil.example", false],
  ["https://*.shop.pages.dev", "http://a.shop.pages.dev", false],
  ["https://*.shop.pages.dev", "https://a.shop.pages.dev:8443", false],
  ["https://*.shop.pages.dev", "https://a.shopxpages.dev", false],
  ["https://*.shop.pages.dev", "https://evil.example/.shop.pages.dev", false],
  ["https://deploy-preview-*--shop.netlify.app", "https://deploy-preview-57--shop.netlify.app", true],
  ["https://deploy-preview-*--shop.netlify.app", "https://deploy-preview---shop.netlify.app", false],
  ["https://shop-*-*.example.com", "https://shop-git-main.example.com", true],
  ["http://localhost:*", "http://localhost:5173", true],
  ["http://localhost:*", "http://localhost", true],
  ["http://localhost:*", "null", false],
  ["http://[::1]:*", "http://[::1]:3000", true],
])("%s for %s is %s", (pattern, origin, expected) => {
  expect(matchesOrigin(parseOriginPattern(pattern), origin)).toBe(expected);
});

it.each([
  [" HTTPS://Shop.Example.com:443/ ", "https://shop.example.com"],
  ["https://**.bücher.example", "https://*.xn--bcher-kva.example"],
  ["http://*.localhost:*", "http://*.localhost:*"],
])("spells %j as browsers do", (given, stored) => {
  expect(parseOriginPattern(given)).toBe(stored);
});

it.each([
  "https://*",
  "https://*.com",
  "https://*.co.uk",
  "https://*.vercel.app",
  "https://*.pages.dev",
  "https://shop.*",
  "https://shop*",
  "https://*example.com",
  "https://*-*.vercel.app",
])("refuses %s, which strangers could serve", (pattern) =>
  expect(() => parseOriginPattern(pattern)).toThrow("anybody can publish"),
);

it.each(["*", "shop.example.com", "https://shop.example.com/app", "https://a@b.example", "https://a.example:99999"])(
  "refuses %s, which is no origin",
  (pattern) => expect(() => parseOriginPattern(pattern)).toThrow("not a scheme and host"),
);

it("gives any text a pattern that reads back the same, or a clear error", () => {
  const piece = fc.constantFrom("*", ".", "-", "a", "B", "1", "é", ":", "/", "shop", ".com", "%2a", "[", " ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
      let pattern;
      try {
        pattern = parseOriginPattern(`https://${pieces.join("")}`);
      } catch (error) {
        return expect(error.code).toBe("bad_origin") && undefined;
      }
      expect(parseOriginPattern(pattern)).toBe(pattern);
      expect(matchesOrigin(pattern, pattern.replace(/:\*$/, "").replaceAll("*", "x"))).toBe(true);
    }),
    { seed: 1, numRuns: 3_000 },
  );
});
