import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tagAstro } from "../../src/tagger/astro.ts";
import { astroParser } from "../../src/tagger/astro-parser.ts";
import { tempDir } from "../support/repo.ts";
import { latestBin } from "./app.ts";

/** A project whose Astro depends on the compiler `name`, which is installed here as `installed`. */
function olderProject(name, installed = name) {
  const astro = join(tempDir(), "node_modules/astro");
  mkdirSync(join(astro, "node_modules/@astrojs"), { recursive: true });
  writeFileSync(join(astro, "package.json"), JSON.stringify({ dependencies: { [name]: "*" } }));
  symlinkSync(latestBin(installed), join(astro, "node_modules", name), "junction");
  return join(astro, "../../package.json");
}

const PLACE = /(?<=(?:src=["{]'?|maple-use (wraps)? \S+ \S* ))[^"' ]+:(\d+):(\d+)([^>]*?data-maple-wraps)?/g;

describe.each([
  ["Astro 7", () => latestBin("../package.json")],
  ["Astro 7.2", () => olderProject("@astrojs/compiler-rs", "compiler-of-astro-7.2")],
  ["Astro 5 and 6", () => olderProject("@astrojs/compiler")],
])("the parser of %s", (_version, project) => {
  const tag = (code, path = "src/Card.astro") =>
    tagAstro(code, { file: `/app/${path}`, path, parse: astroParser(project()) })?.code;

  /** For each place, the tag that really starts at its line and column. A wrapper is in brackets. */
  function tagged(code, path) {
    const lines = code.replace(/^\uFEFF/, "").split("\n");
    return [...(tag(code, path) ?? "").matchAll(PLACE)].map(([, useWraps, line, column, elementWraps]) => {
      const name = /^<([\w.-]+)/.exec(lines[line - 1].slice(column - 1))?.[1];
      return useWraps || elementWraps ? `(${name})` : name;
    });
  }

  it.each([
    ["after emoji and CJK", "---\n// 😀\n---\n<p>😀 買い物 <b>a</b><Row /></p>", "p b Row"],
    ["with a byte-order mark and CRLF", "\uFEFF<p>a\r\n  <b>a</b>\r\n</p>", "p b"],
    ["alone after the frontmatter", "---\nconst a = 1;\n---\n\n<Row a={a} />", "Row"],
    ["in expressions", "<ul>{rows.map((row) => (row ? <li>a</li> : <ui.Row />))}</ul>", "ul li ui.Row"],
    ["in fragments and slots", '<><Fragment slot="a"><i>a</i></Fragment><slot><b>a</b></slot></>', "i b"],
    ["of custom elements and islands", "<my-card>a<Chart client:load /></my-card>", "my-card Chart"],
    ["in a table with no body", "<table><tr><td>a</td></tr></table>", "table tr td"],
    ["but none in a head", "<html><head><title>a</title><Meta /></head><body>a</body></html>", "body"],
    ["but none in text", '<p is:raw><b>a</b></p><script>"<i>a</i>"</script><style>/* <u> */</style>', "p"],
  ])("gives places %s", (_where, code, expected) => expect(tagged(code).join(" ")).toBe(expected));

  it.each([
    ["a slot", "<button><slot /></button><style>a {}</style>", "(button)"],
    ["spread props", "---\nconst { as: Tag, ...rest } = Astro.props;\n---\n<Tag {...rest} />", "(Tag)"],
    ["a prop as HTML", "---\nconst { html } = Astro.props;\n---\n<p set:html={html} />", "(p)"],
    ["a prop under a condition", "<h2>{Astro.props.a && (<b>{Astro.props.a}</b>)}</h2>", "(h2) (b)"],
    ["words of its own", "<button>Buy <slot /></button>", "button"],
  ])("tells whether a component with %s is a wrapper", (_what, code, expected) => {
    expect(tagged(code).join(" ")).toBe(expected);
  });

  it("takes no page for a wrapper", () => {
    expect(tagged("<h1>{Astro.props.title}</h1>", "src/pages/a.astro")).toEqual(["h1"]);
  });

  it("writes a custom element's place as code, where Astro would not decode it", () => {
    expect(tag("<my-card>a</my-card>", "é.astro")).toContain(String.raw`data-maple-src={'\u00e9.astro:1:1'}`);
  });

  it("tags a file once", () => expect(tag(tag("<p><Row /></p>"))).toBeUndefined());

  it("leaves a file that does not parse to the compiler", () => {
    expect(tag("<p>a</p>{/* b")).toBeUndefined();
  });
});
