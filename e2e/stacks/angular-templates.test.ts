// These need Angular's compiler, which only the stacks install.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { templateReader } from "../../src/plugins/angular/templates.ts";
import { tempDir } from "../support/repo.ts";
import { latestBin } from "./app.ts";

function tableOf(files) {
  const folder = tempDir();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(latestBin("@angular"), join(folder, "node_modules/@angular"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return templateReader(folder)(Object.keys(files));
}

const component = (settings, name = "Page", body = "") => `@Component({ ${settings} })\nclass ${name} { ${body} }\n`;
const tagsOf = (html, body) =>
  Object.values(tableOf({ "a.ts": component('templateUrl: "./a.html"', "Page", body), "a.html": html })[0].tags);

it.each([
  [
    "blocks",
    "@if (a) {<b></b>} @else {\n<i></i>}\n@defer {<u></u>} @placeholder {<s></s>}",
    ["1:10", "2:1", "3:9", "3:32"],
  ],
  ["a switch and @let", "@let a = 1 < 2;\n@switch (a) { @case (1) {<b></b>} }", ["2:26"]],
  [
    "tags that render nothing",
    "<ng-template><ng-container><b></b></ng-container></ng-template><ng-content><i></i></ng-content>",
    ["1:28", "1:76"],
  ],
  ["a translation", "<p i18n>Hi <b>you</b> {n, plural, =1 {one} other {many}}</p>", ["1:1", "1:12"]],
  ["SVG", "<svg><svg:g><path /></svg:g></svg>", ["1:1", "1:6", "1:13"]],
  ["a byte-order mark, CRLF and emoji", "\uFEFF<b>🍎</b><i></i>\r\n <u></u>", ["1:1", "1:10", "2:2"]],
  ["a template that does not parse", "<b></i>", []],
])("gives each element's line and column with %s", (_with, html, positions) => {
  expect(tagsOf(html).map(([position]) => position)).toEqual(positions);
});

it("counts an inline template as its file has it, with escapes and after emoji", () => {
  const code = `// 🍎\r\n${component(String.raw`template: '<b title=\'\u00e9\'>\n</b><i></i>'`)}${component("template: `\n  <u></u>`", "Other")}`;
  expect(tableOf({ "a.ts": code })).toEqual([
    {
      path: "a.ts",
      component: "Page",
      tags: { [code.indexOf("<b")]: ["2:25", 0, ""], [code.indexOf("<i")]: ["2:51", 0, ""] },
    },
    { path: "a.ts", component: "Other", tags: { [code.indexOf("<u")]: ["5:3", 0, ""] } },
  ]);
});

it.each(["template: SHARED", "template: `<b>\u0024{text}</b>`", 'templateUrl: "./gone.html"'])(
  "gives no place for %s",
  (settings) => expect(tableOf({ "a.ts": component(settings) })).toEqual([]),
);

it.each([
  ["projects content", "<button (click)='go()'><ng-content /></button>", "", 1],
  ["shows a signal input", "<b>{{ label() }}</b>", "label = input.required<string>();", 1],
  ["binds a decorated input", '<img [src]="url" />', "@Input() url = '';", 1],
  ["shows a field of its own", "<b>{{ label }}</b>", "label = 'Total';", 0],
  ["has words of its own", "<b>Total: <ng-content /></b>", "", 0],
  ["repeats", "<ul>@for (a of all(); track a) {<ng-content />}</ul>", "all = input([]);", 0],
])("tells whether a component that %s is a wrapper", (_that, html, body, wraps) => {
  expect(tagsOf(html, body)[0][1]).toBe(wraps);
});

it("names the component that a tag is the host of", () => {
  const [page] = tableOf({
    "a.ts": component('template: "<app-card /><button appButton></button><button></button><mat-icon />"'),
    "b.ts":
      component('selector: "app-card"', "Card") + component('selector: "a[appButton], button[appButton]"', "Button"),
  });
  expect(Object.values(page.tags).map(([, , hostOf]) => hostOf)).toEqual(["Card", "Button", "", "mat-icon"]);
});
