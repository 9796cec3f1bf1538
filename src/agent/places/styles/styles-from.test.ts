import { expect, it } from "vitest";
import { reviewedRepo } from "../../../../e2e/core/review.ts";
import { openProject } from "../../../project/open-project.ts";
import { commentContext } from "../../context.ts";

const CARD = 'import styles from "./card.module.css";\n<h2 className={styles.title} />\n';

async function answerFor(files, context, anchor = { source: "src/card.tsx:2:1" }) {
  const repo = await reviewedRepo({ "src/card.tsx": CARD, ...files });
  const { id } = await repo.post({ anchor, context });
  return (await commentContext(await openProject(repo.dir, {}), { id })).json;
}

const lines = ({ stylesFrom }) => stylesFrom?.map(({ path, line }) => `${path}:${line}`);
const color = (selector, more = {}) => ({ rules: [{ selector, sets: "color", ...more }] });

it.each([
  ["a list of selectors", "a.css", "h1,\n.card > .title {\n  color: red;\n}", ".card > .title", 2],
  ["a byte-order mark and CRLF", "a.css", "\uFEFFp { top: 0 }\r\n\r\n.title { color: red }", ".title", 3],
  [
    "Sass's nesting",
    "a.scss",
    "// Cards\n.card {\n  &__title {\n    &:hover { color: red }\n  }\n}",
    ".card__title:hover",
    4,
  ],
  ["Sass's variables", "a.scss", "$ns: 'app';\n.#{$ns}-title { color: red }", ".app-title", 2],
  ["indented Sass", "a.sass", ".card\n  margin: 0\n  .title\n    color: red\n", ".card .title", 3],
  ["Less", "a.less", "@ink: red;\n.card {\n  .title { color: @ink; }\n}", ".card .title", 3],
  ["Tailwind's @apply", "a.css", "@layer components {\n  .title { @apply text-red-500; }\n}", ".title", 2],
  ["quotes and pseudo-elements", "a.css", "[data-on='a']:before { color: red }", '[data-on="a"]::before', 1],
  [
    "Vue's :deep",
    "a.vue",
    "<template />\n<style scoped>\n.card :deep(.el-tag) { color: red }\n</style>",
    ".card[data-v-1a2b] .el-tag",
    3,
  ],
  ["Astro's is:global", "a.astro", "<style is:global>\n.title { color: red }\n</style>", ".title", 2],
])("finds a rule written with %s", async (_with, name, css, selector, line) => {
  expect(lines(await answerFor({ [`src/${name}`]: css }, color(selector)))).toEqual([`src/${name}:${line}`]);
});

it.each([
  ["Vite", "._title_1nyel_7"],
  ["Next.js with webpack", ".card_title__x2Y3z"],
  ["Turbopack", ".card-module__aB3x9q__title"],
  ["css-loader in production", ".Xk3pQ9zLm2Aa"],
])("finds the component's own module by the class that %s makes", async (_build, selector) => {
  const module = ".body { color: blue }\n.title { color: red }\n";
  const files = {
    "src/card.module.css": module,
    "src/other.module.css": module,
    ".next/static/a.css": `${selector}{color:red}`,
  };
  expect(lines(await answerFor(files, color(selector)))).toEqual(["src/card.module.css:2"]);
  expect(
    lines(await answerFor({ ...files, "src/card.module.css": "", "src/other.module.css": "" }, color(selector))),
  ).toBeUndefined();
});

it.each([
  ["src/a.vue", ".title[data-v-1a2b3c]"],
  ["src/a.svelte", ".title.svelte-1x2y3z"],
  ["src/a.astro", ".title[data-astro-cid-vnzlvqnm]"],
  ["src/a.astro", ".title:where(.astro-vnzlvqnm)"],
  ["src/a.astro", ".title.astro-vnzlvqnm"],
])("takes a scoped rule from the element's own component, %s", async (path, selector) => {
  const component = "<h2 class='title'></h2>\n<style scoped>\n.title { color: red }\n</style>\n";
  const files = { [path]: component, [path.replace("/a.", "/b.")]: component, "src/z.css": ".title { color: red }" };
  expect(lines(await answerFor(files, color(selector), { source: `${path}:1:1` }))).toEqual([`${path}:3`]);
});

it("finds a layout's rule for the body, which Astro does not scope", async () => {
  const files = { "src/a.astro": "<body />\n<style>\nbody { color: red }\n</style>" };
  expect(lines(await answerFor(files, color("body"), { source: "src/a.astro:1:1" }))).toEqual(["src/a.astro:3"]);
});

it("keeps the browser's order, tells media queries apart, and leaves out a library's rules", async () => {
  const css =
    ".title { color: red }\n@media (min-width: 600px) { .title { color: blue } }\n@media (min-width: 900px) { .title { color: green } }\n.btn { top: 0 }";
  const rules = [
    { selector: ".btn", sets: "color" },
    { selector: ".title", sets: "color", condition: "(width >= 600px)" },
    { selector: ".title", sets: "color" },
  ];
  const files = { "src/a.css": css, "src/broken.css": ".title { color: ", "vendor/ui.css": ".btn { color: red }" };
  expect(lines(await answerFor(files, { rules }))).toEqual(["src/a.css:2", "src/a.css:1"]);
});

it("names a custom property with the declaration of the theme that was showing", async () => {
  const files = { "src/theme.css": ":root {\n  --ink: black;\n}\n.dark {\n  --ink: white;\n}\n" };
  const variable = { name: "--ink", sets: "color", value: "#000" };
  const { variables } = await answerFor(files, { variables: [{ ...variable, selector: ":root" }] });
  expect(variables).toEqual([{ ...variable, at: "src/theme.css:2" }]);
});

it("gives a styled component's definition", async () => {
  const files = {
    "src/page.tsx": 'import * as S from "./styles";\n<S.Title />\n',
    "src/styles.ts": "\nexport const Title = styled.h2`\n  color: red;\n`;\n",
    "src/other.ts": "export const Title = styled.h1``;\n",
  };
  const json = await answerFor(files, {}, { place: { source: "src/page.tsx:2:1", name: "S.Title" } });
  expect(json.definedAt).toMatchObject({ path: "src/styles.ts", line: 2 });
  expect(json.stylesFrom[0].excerpt).toContain("color: red");
});

it.each([
  ["a tag", "p", "p[_ngcontent-ng-c12]"],
  ["its host", ":host", "[_nghost-ng-c12]"],
  ["a state of its host", ":host(.open) p", ".open[_nghost-ng-c12] p[_ngcontent-ng-c12]"],
  ["::ng-deep", ":host ::ng-deep .mat-icon", "[_nghost-ng-c12] .mat-icon"],
])("finds an Angular component's own rule for %s, and not another component's", async (_for, written, built) => {
  const css = `${written} { color: red }`;
  const files = { "src/cart.html": "<p>Cart</p>", "src/cart.scss": `\n${css}`, "src/list.scss": css };
  expect(lines(await answerFor(files, color(built), { source: "src/cart.html:1:1" }))).toEqual(["src/cart.scss:2"]);
});
