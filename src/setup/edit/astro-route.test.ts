import { expect, it } from "vitest";
import { namesAdapter, withMountedRoute } from "./astro-route.ts";

const config = (call) => `import { maple } from "maple-loop/astro";\nexport default { integrations: [${call}] };`;

it.each([
  ["maple()", "maple({ mountRoute: true })"],
  ["maple({ mountRoute: true })", "maple({ mountRoute: true })"],
  ['maple({ route: "/elsewhere" })', 'maple({ route: "/elsewhere" })'],
])("makes %s into %s", (before, after) => {
  expect(withMountedRoute("astro.config.mjs", config(before))).toBe(config(after));
});

it("leaves options that are written elsewhere to the user", () => {
  expect(() => withMountedRoute("astro.config.mjs", config("maple(options)"))).toThrow("in place");
});

it.each([
  ["{ adapter: node() }", true],
  ["{ ...(isHosted && { adapter }) }", true],
  ["{ /* adapter: node() */ }", false],
])("tells whether %s has an adapter", (object, expected) => {
  expect(namesAdapter("astro.config.mjs", `export default ${object}`)).toBe(expected);
});
