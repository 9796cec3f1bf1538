import { parseSync } from "oxc-parser";
import { compile } from "svelte/compiler";
import { describe, expect, it } from "vitest";
import { compileTemplate, parse } from "vue/compiler-sfc";
import { readUse } from "../review/use.ts";
import { tagModule } from "./tag.ts";

const tag = (code, path = "src/card.tsx", options = {}) =>
  tagModule(code, { file: `/app/${path}`, path, ...options })?.code;

const usesIn = (code = "") =>
  [...code.matchAll(/'(maple-use .*?)'/g)].map(([, text]) => readUse(JSON.parse(`"${text}"`)));

/** The names of the tags that were taken for wrappers, in the order of the source. */
function wrappersIn(code, path) {
  const tagged = tag(code, path);
  const elements = [...tagged.matchAll(/data-maple-src="([^"]*)"[^>]*? data-maple-wraps/g)].map(([, source]) => source);
  const components = usesIn(tagged).flatMap(({ source, wraps }) => (wraps ? source : []));
  const columns = [...elements, ...components].map((source) => Number(source.split(":").at(-1)));
  return columns.sort((a, b) => a - b).map((column) => /^<([\w.-]+)/.exec(code.slice(column - 1))[1]);
}

describe("a use in JSX", () => {
  it("is recorded with its name, its component and its place, wherever JSX can stand", () => {
    const code = "function A(){return<Menu.Item icon=<Dot/> end={<Comp/>}><><item.link/></></Menu.Item>}";
    const tagged = tag(code);
    expect(parseSync("a.tsx", tagged).errors).toEqual([]);
    expect(tagged).not.toContain("data-maple");
    const place = (name) => `src/card.tsx:1:${code.indexOf(`<${name}`) + 1}`;
    expect(usesIn(tagged)).toEqual(
      ["Dot", "Comp", "item.link", "Menu.Item"].map((name) => ({
        name,
        component: "A",
        source: place(name),
        wraps: false,
      })),
    );
  });

  it("keeps the directive first, every line's number, and an odd path as text", () => {
    const path = `my app/it's "</script>{a}".tsx`;
    const tagged = tag('"use client";\nconst A = () =>\n  <B />; // end', path);
    expect(tagged.split("\n").slice(0, 3)).toEqual([
      '"use client";',
      "const A = () =>",
      expect.stringMatching(/<B \/>.*end$/),
    ]);
    expect(usesIn(tagged)[0].source).toBe(`${path}:3:3`);
    expect(tag(tagged, path)).toBeUndefined();
  });

  it("leaves a macro's message as it is", () => {
    const code = 'import { Trans } from "@lingui/react/macro"; const A = () => <Trans>Read <Link>this</Link></Trans>;';
    expect(tag(code)).toContain("<Trans>Read <Link>this</Link></Trans>");
  });

  it("is no call in a Vue project, unless the file imports React", () => {
    expect(tag("const A = () => <B />;", "a.tsx", { dialect: "vue" })).toMatch(/^const A = \(\) => <B +ref_key=/);
    expect(tag('import "react"; const A = () => <B />;', "a.tsx", { dialect: "vue" })).not.toContain("ref_key");
  });
});

describe("a wrapper", () => {
  it.each([
    ["spreads its props", "const A = ({ className, ...rest }) => <div className={className} {...rest} />", "div"],
    ["spreads them later", "function A(props) { const { a, ...rest } = props; return <Comp {...rest} /> }", "Comp"],
    ["is a class", "class A extends B { render() { return <Box {...this.props} /> } }", "Box"],
    ["is in forwardRef", "const A = forwardRef((props, ref) => <input ref={ref} {...props} />)", "input"],
    ["passes only its children", "const A = ({ children }) => <h2><b>{children}</b></h2>", "h2 b"],
    ["names each prop", "const A = ({ src, alt }) => <img src={src} alt={alt} />", "img"],
    ["is a control with parts", "const A = (props) => <Root {...props}><Thumb /></Root>", "Root Thumb"],
    ["adds a part of its own", "const A = ({ children, ...p }) => <Box {...p}>{children}<X /></Box>", "Box"],
    ["is an icon", "const BellIcon = createSvgIcon(<path />, 'Bell')", "path"],
    ["is none with its own words", "const A = (props) => <Button {...props}>Save</Button>", ""],
    ["is none with a translation", "const A = (props) => <Button {...props}>{t('save')}</Button>", ""],
    ["is none for a callback's props", "const A = (props) => <F render={(props) => <Input {...props} />} />", ""],
    ["is none for a form's field", "const A = (props) => <Input {...register('name')} />", ""],
    ["is none for a composition", "const A = ({ a, b }) => <div><h3>{a}</h3><p>{b}</p></div>", ""],
    ["is none for a table's columns", "const A = (props) => <List {...props}><Col /><Col /></List>", "List"],
  ])("in JSX %s", (_what, code, names) => expect(wrappersIn(code).join(" ")).toBe(names));

  it.each([
    ["a.vue", '<template><el-button v-bind="$attrs"><slot>OK</slot></el-button></template>', "el-button"],
    ["a.vue", '<template><b>{{ label }}</b></template><script setup>defineProps(["label"])</script>', "b"],
    ["a.vue", "<template><b>{{ label }}</b></template><script setup>const label = ref()</script>", ""],
    ["a.vue", "<template><p>Total <slot /></p></template>", ""],
    ["a.svelte", "<script>let { a, ...rest } = $props();</script><Root {...rest} />", "Root"],
    ["a.svelte", "<h2><slot /></h2>", "h2"],
    ["+layout.svelte", "<main>{@render children()}</main>", ""],
  ])("in %s: %s", (path, code, names) => expect(wrappersIn(code, path).join(" ")).toBe(names));
});

it("records a use in Vue without taking a template ref's key", () => {
  const tagged = tag('<template><el-form ref="form"><Row /></el-form></template>', "src/it's.vue");
  const { code, errors } = compileTemplate({
    source: parse(tagged).descriptor.template.content,
    filename: "a",
    id: "a",
  });
  expect(errors).toEqual([]);
  expect(code.match(/ref_key/g)).toHaveLength(1);
  expect(usesIn(code).map(({ name, source }) => `${name} ${source}`)).toEqual([
    "el-form src/it's.vue:1:11",
    "Row src/it's.vue:1:31",
  ]);
});

it.each([
  ["no script", "<Card><Title /></Card>"],
  ["runes", '<script lang="ts">\n// First\nimport A from "a";\nlet { b } = $props();</script><A {b} /><p use:b></p>'],
  ["an ignored warning", "<!-- svelte-ignore\n a11y_missing_attribute -->\n<Card><img /></Card>"],
  ["named slots", '<script>export let b;</script><Card><Title slot="head" {b} /></Card>'],
  ["an exported snippet", "<script module>export { row };</script>{#snippet row()}<Row />{/snippet}<Card />"],
])("compiles a Svelte component with %s, with no new warning", (_what, code) => {
  const tagged = tag(code, "src/a.svelte");
  expect(usesIn(tagged)).not.toEqual([]);
  for (const generate of ["client", "server"]) {
    const warnings = (source) => compile(source, { generate, dev: true }).warnings.map((warning) => warning.code);
    expect(warnings(tagged)).toEqual(warnings(code));
  }
});

describe("a Next.js route", () => {
  const route = (code, isRoot = true) => tag(code, "app/cart/page.tsx", { isRoot });

  it.each([
    "export default async function Page() { return <Cart /> }",
    "export default () => <Cart />",
    "const Page = () => null; export default Page;",
    "const Page = () => null; export { Page as default }",
    'export { default, metadata } from "../cart";',
    'export { metadata, Cart as default, } from "../cart"',
  ])("carries its uses from: %s", (code) => {
    const { errors, module } = parseSync("a.tsx", route(code));
    const exported = module.staticExports.flatMap(({ entries }) =>
      entries.map((each) => each.exportName.name ?? "default"),
    );
    expect(errors).toEqual([]);
    expect(exported.sort()).toEqual(code.includes("metadata") ? ["default", "metadata"] : ["default"]);
    expect(route(code)).toMatch(/export default __mapleCarryUses\(\w+\);/);
  });

  it("carries none from the browser's own file, or from one that is no route", () => {
    expect(route('"use client"; export default () => <Cart />')).not.toContain("CarryUses");
    expect(route("export default () => <Cart />", false)).not.toContain("CarryUses");
  });
});
