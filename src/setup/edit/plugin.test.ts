import { describe, expect, it } from "vitest";
import { addPlugin } from "./plugin.ts";

const VITE = { entry: "vite" };
const IMPORT = 'import { maple } from "maple-loop/vite"';

describe("a Vite config", () => {
  it("keeps its comments, quotes, indentation and line endings", () => {
    const lines = (...more) =>
      [
        "import { defineConfig } from 'vite' // é😀",
        ...more.slice(0, 1),
        "",
        "// https://vite.dev/config/",
        "export default defineConfig({",
        "\tplugins: [ // in order",
        ...more.slice(1),
        "\t\t// first",
        "\t\treact(),",
        "\t],",
        "})",
      ].join("\r\n");
    const after = lines("import { maple } from 'maple-loop/vite'", "\t\tmaple(),");
    expect(addPlugin("vite.config.ts", lines(), VITE)).toBe(after);
    expect(addPlugin("vite.config.ts", after, VITE)).toBe(after);
  });

  it.each([
    ["export default { plugins: [a()] }", "export default { plugins: [maple(), a()] }"],
    ["export default { plugins: [] } satisfies C", "export default { plugins: [maple()] } satisfies C"],
    ["export default { base: b }", "export default { base: b, plugins: [maple()] }"],
    ["export default defineConfig({})", "export default defineConfig({\n  plugins: [maple()]\n})"],
    ["export default { plugins }", "export default { plugins: [maple(), plugins] }"],
    ["export default { ...base, plugins: all() }", "export default { ...base, plugins: [maple(), all()] }"],
    [
      "export default defineConfig(() => ({ plugins: [] }))",
      "export default defineConfig(() => ({ plugins: [maple()] }))",
    ],
    ["const c = { plugins: [] }\nexport default c", "const c = { plugins: [maple()] }\nexport default c"],
    ["export default mergeConfig(b, { a: 1 })", "export default mergeConfig(b, { a: 1, plugins: [maple()] })"],
    [
      "export default async function (e) { const f = () => { return {} }; if (e) return { a }; const c = { b }; return c }",
      "export default async function (e) { const f = () => { return {} }; if (e) return { a, plugins: [maple()] }; const c = { b, plugins: [maple()] }; return c }",
    ],
  ])("edits %s", (before, after) => {
    expect(addPlugin("vite.config.ts", before, VITE)).toBe(`${IMPORT}\n\n${after}`);
  });

  it.each([
    ["export default make()", "cannot be followed"],
    ["export default wrap({ plugins: [] })", "cannot be followed"],
    ['import c from "./c"\nexport default c', "cannot be followed"],
    ["let c = {}\nc = other\nexport default c", "cannot be followed"],
    ["const c = {}\nc.plugins = [a()]\nexport default c", "cannot be followed"],
    ["const a = b, b = a\nexport default a", "exports no config"],
    ["export default { plugins: [], ...base }", "from another object"],
    ['import { maple } from "other"\nexport default {}', "already has something named maple"],
    ["export const c = {}", "default export"],
    ["\nexport default {", "syntax error (line 2"],
  ])("leaves %j to the user", (text, reason) => {
    expect(() => addPlugin("vite.config.ts", text, VITE)).toThrow(reason);
  });

  it("does not take an import that is commented out for one", () => {
    expect(addPlugin("vite.config.js", `// ${IMPORT}\nexport default { plugins: [] }`, VITE)).toContain("[maple()]");
  });
});

describe("a framework with its own way in", () => {
  const forAstro = (text) => addPlugin("astro.config.mjs", text, { entry: "astro" });
  const forNuxt = (text) => addPlugin("nuxt.config.ts", text, { entry: "nuxt" });

  it.each([
    ["{ a: 'b' }", `{ a: 'b', modules: ['maple-loop/nuxt'] }`],
    ['{ modules: ["a"] }', '{ modules: ["maple-loop/nuxt", "a"] }'],
    ["{ modules }", '{ modules: ["maple-loop/nuxt", ...((modules) ?? [])] }'],
  ])("names the module in Nuxt's %s, once", (before, after) => {
    expect(forNuxt(`export default ${before}`)).toBe(`export default ${after}`);
    expect(forNuxt(`export default ${after}`)).toBe(`export default ${after}`);
  });

  it.each([
    ["{ a, vite: { plugins: [maple()] } }", "{ a, integrations: [maple()] }"],
    ["{ vite: { plugins: [maple(), t()] } }", "{ vite: { plugins: [t()] }, integrations: [maple()] }"],
    ["{ vite: { plugins: [t(), maple()] } }", "{ vite: { plugins: [t()] }, integrations: [maple()] }"],
    ["{ vite: { b, plugins: [maple()] }, integrations: [r()] }", "{ vite: { b }, integrations: [maple(), r()] }"],
    ["{ vite: { plugins: [maple({ route })] }, a }", "{ a, integrations: [maple({ route })] }"],
    ["{\n  a, // b\n  vite: { plugins: [maple()] },\n}", "{\n  a, // b\n  integrations: [maple()],\n}"],
    ["{\n  a,\n  vite: { plugins: [maple()] }\n}", "{\n  a,\n  integrations: [maple()]\n}"],
    [
      "{ integrations, vite: { plugins: [\r\n  maple(),\r\n  // t\r\n  t(),\r\n] } }",
      "{ integrations: [maple(), integrations], vite: { plugins: [\r\n  // t\r\n  t(),\r\n] } }",
    ],
  ])("moves the Vite plugin of %j to Astro's integrations", (before, after) => {
    const top = (entry) => `import a from "a"\nimport { maple } from "maple-loop/${entry}"\n\nexport default `;
    expect(forAstro(top("vite") + before)).toBe(top("astro") + after);
  });

  it("moves the Vite plugin and its options to Nuxt's modules", () => {
    expect(forNuxt(`${IMPORT}\n\nexport default { a, vite: { plugins: [maple({ route })] } }`)).toBe(
      'export default { a, modules: [["maple-loop/nuxt", { route }]] }',
    );
  });

  it.each(["{ vite: { plugins: [a && maple()] } }", "{ vite: { plugins: [maple()], worker: [maple()] } }"])(
    "leaves the Vite plugin in %s to the user",
    (config) => {
      expect(() => forAstro(`${IMPORT}\nexport default ${config}`)).toThrow("Vite plugin");
    },
  );
});

it("requires the plugin in a CommonJS webpack config, whose list may be missing", () => {
  const top = '"use strict";\nconst path = require("path");\n';
  expect(addPlugin("webpack.config.js", `${top}module.exports = () => ({ plugins });\n`, { entry: "webpack" })).toBe(
    `${top}const { maple } = require("maple-loop/webpack");\nmodule.exports = () => ({ plugins: [maple(), ...((plugins) ?? [])] });\n`,
  );
});

it.each([
  [
    "// @ts-check\n/** @type {import('next').NextConfig} */\nconst c = {};\nmodule.exports = other(c);\n",
    "// @ts-check\nconst { withMaple } = require(\"maple-loop/next\");\n/** @type {import('next').NextConfig} */\nconst c = {};\nmodule.exports = withMaple(other(c));\n",
  ],
  [
    "export default function config() { return {}; }\n",
    'import { withMaple } from "maple-loop/next"\n\nfunction config() { return {}; }\n\nexport default withMaple(config);\n',
  ],
])("wraps what a Next.js config exports: %j", (before, after) => {
  expect(addPlugin("next.config.js", before, { entry: "next" })).toBe(after);
});
