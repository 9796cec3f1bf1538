import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { describe, expect, it } from "vitest";
import { tagHtml } from "./html.ts";
import { tagModule } from "./tag.ts";

const tag = (code, path = "src/orders/page.tsx") => tagModule(code, { file: `/app/${path}`, path });
const tagsIn = (code = "") => [...code.matchAll(/data-maple-src="(.*?):(\d+):(\d+)"(?: data-maple-name="(.*?)")?/g)];

/** For each tag, the element that really starts at its line and column, and the component named. */
function pointedAt(source, tagged) {
  const lines = source.replace(/^\uFEFF/, "").split("\n");
  return tagsIn(tagged).map(([, , line, column, name]) =>
    [/^<([\w.:-]+)/.exec(lines[line - 1].slice(column - 1))?.[1], name].filter(Boolean).join(" in "),
  );
}
const tagged = (code, path) => pointedAt(code, tag(code, path)?.code);

describe("JSX", () => {
  it.each([
    ["at module level", "const icon = <svg><path /></svg>;", ["svg", "path"]],
    [
      "in memo and forwardRef",
      "const Field = memo(forwardRef((props, ref) => <input ref={ref} />));",
      ["input in Field"],
    ],
    ["in a named default export", "export default function Home() { return <main />; }", ["main in Home"]],
    ["in an unnamed default export", "export default () => <main />;", ["main in OrdersPage"]],
    ["in a class", "class List extends Component { render() { return <ul />; } }", ["ul in List"]],
    ["in a callback", "function List() { return items.map((item) => <li />); }", ["li in List"]],
    ["with generics", "const Pick = <T,>(props: Props<T>) => <select />;", ["select in Pick"]],
    ["custom and animated", "const A = () => <my-card><motion.div /></my-card>;", ["my-card in A", "motion.div in A"]],
    ["after emoji and CJK", "const A = () => <p>😀 買い物 <b /></p>;", ["p in A", "b in A"]],
    ["with a byte-order mark and CRLF", "\uFEFFconst A = () => <p>\r\n  <b />\r\n</p>;", ["p in A", "b in A"]],
  ])("tags elements %s", (_where, code, expected) => expect(tagged(code)).toEqual(expected));

  it("tags JSX in a .js file", () => expect(tagged("const A = () => <p />;", "src/a.js")).toEqual(["p in A"]));

  it.each([
    ["fragments", 'import { Fragment as F } from "react"; const A = () => <Fragment><F><></></F></Fragment>;'],
    ["Solid's components", 'import { For } from "solid-js"; const A = () => <For><Row /></For>;'],
    ["three.js", "const A = () => <mesh><boxGeometry /><line /></mesh>;"],
    ["a file that does not parse", "const A = () => <p>;</div>"],
    ["text that looks like JSX", 'const a = "<p></p>"; // <b />'],
  ])("leaves %s alone", (_what, code) => expect(tag(code)).toBeUndefined());

  it("puts the tag after a spread, which could replace it", () => {
    expect(tag("<p {...props} />").code).toMatch(/props} +data-maple-src/);
  });

  it("keeps an odd path as text", () => {
    expect(tag("<p />", 'my app/"{a}".tsx').code).toContain('"my app/&#34;&#123;a&#125;&#34;.tsx:1:1"');
  });

  it("maps code after a tag back to its own column", () => {
    const source = "const A = () => <p onClick={fire}>{value}</p>;";
    const { code, map } = tag(source);
    const original = originalPositionFor(new TraceMap(map), { line: 1, column: code.indexOf("value") });
    expect(original).toMatchObject({ line: 1, column: source.indexOf("value") });
  });
});

const VUE = `<script setup lang="ts">const less = 1 < 2;</script>\r\n<template>\r\n  <p v-if="less">😀 <b /><Child /><slot /></p>\r\n</template>`;
const SVELTE = `<script lang="ts">let all: string[] = [];</script>\n{#each all as one}😀 <li>{one}</li>{:else}<p><Child /></p>{/each}\n<style lang="scss">\n$a: 1;</style>`;

it("tags Vue's elements, and not its components", () => {
  expect(tagged(VUE, "src/order-row.vue")).toEqual(["p in OrderRow", "b in OrderRow"]);
  expect(tag("<template><p></template>", "src/a.vue")).toBeUndefined();
});

it("tags Svelte's elements in every branch, and not its components", () => {
  expect(tagged(SVELTE, "src/Orders.svelte")).toEqual(["li in Orders", "p in Orders"]);
  expect(tag("{#if a}<p>", "src/a.svelte")).toBeUndefined();
});

it("tags HTML as a browser parses it, and changes nothing else", () => {
  const page = `\uFEFF<!doctype html><title><b></title>\r\n<body><!-- <i> -->😀<table><tr><td>1</table><script>"<p>"</script>`;
  const result = tagHtml(page, "index.html");
  expect(pointedAt(page, result)).toEqual(["body", "table", "tr", "td"]);
  expect(result.replace(/ data-maple-src=".*?"/g, "")).toBe(page);
  expect(tagHtml(result, "index.html")).toBe(result);
});

it.each([
  ["src/a.tsx", "const A = () => <p />;"],
  ["src/a.vue", VUE],
  ["src/a.svelte", SVELTE],
])("tags %s once when it comes by twice", (path, code) => {
  expect(tag(tag(code, path).code, path)).toBeUndefined();
});
