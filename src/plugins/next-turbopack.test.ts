import { expect, it } from "vitest";
import { withTurbopackRule } from "./next-turbopack.ts";

const options = { root: "/shop" };
const own = { rules: { "*.svg": ["svg-loader"] }, resolveAlias: { a: "b" } };
const extended = { ...own, rules: { "*.{tsx,jsx,js,mjs}": expect.any(Object), ...own.rules } };

it.each(["14.2.35", "15.2.4"])("adds to experimental.turbo in Next.js %s", (version) => {
  const experimental = { cpus: 1, turbo: own };
  expect(withTurbopackRule({ experimental }, options, version)).toEqual({ experimental: { cpus: 1, turbo: extended } });
});

it.each(["15.3.0-canary.4", "16.0.0"])("adds to turbopack in Next.js %s", (version) => {
  expect(withTurbopackRule({ turbopack: own }, options, version)).toEqual({ turbopack: extended });
});

it("gives the loader Next.js's own document, in an app with a Pages Router", () => {
  const { turbopack } = withTurbopackRule({}, { ...options, documentScript: { src: "/overlay.js" } }, "16.0.0");
  expect(turbopack?.rules).toHaveProperty(["_document.js", "loaders"]);
});

it("keeps the rules that an app on Next.js 15.5 still has under the old key", () => {
  expect(withTurbopackRule({ experimental: { turbo: own } }, options, "15.5.0")).toEqual({ turbopack: extended });
});
