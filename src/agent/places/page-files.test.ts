import { expect, it } from "vitest";
import { reviewedRepo } from "../../../e2e/core/review.ts";
import { openProject } from "../../project/open-project.ts";
import { commentContext } from "../context.ts";

async function placesOf(files, context, anchor = {}) {
  const repo = await reviewedRepo(files);
  const { id } = await repo.post({ anchor: { quote: { exact: "Free returns" }, ...anchor }, context });
  const { json } = await commentContext(await openProject(repo.dir, {}), { id });
  const paths = (places) => places?.map(({ path }) => path);
  return { text: paths(json.textFrom), guesses: paths(json.guesses), styles: paths(json.stylesFrom) };
}

const WORDS = 'export const title = "Free returns";\n';

it.each([
  ["apps/shop", "apps/admin", "apps/shop"],
  ["apps/admin", "apps/shop", "apps/admin"],
  ["sites/shop", "sites/admin", "sites/shop"],
  ["apps/shop", "apps/admin", "apps/shop/.storybook"],
])("gives the lines of %s and not those of its twin %s, for a comment on %s", async (own, twin, app) => {
  const files = { [`${own}/src/words.ts`]: WORDS, [`${twin}/src/words.ts`]: WORDS };
  const expected = [`${own}/src/words.ts`];
  expect(await placesOf(files, { app })).toEqual({ text: expected, guesses: expected });
});

it("finds words in a shared package, and none that only another app has", async () => {
  const shared = ["packages/ui/words.ts"];
  const context = { app: "apps/shop" };
  expect(await placesOf({ [shared[0]]: WORDS }, context)).toEqual({ text: shared, guesses: shared });
  expect(await placesOf({ "apps/admin/words.ts": WORDS }, context)).toEqual({});
});

it.each([
  ["@/data/words", "apps/shop/src/data/words.ts"],
  ["../../admin/src/data/words", "apps/admin/src/data/words.ts"],
])("follows an import of %s to %s alone", async (specifier, expected) => {
  const files = {
    "apps/shop/src/row.tsx": `import { title } from "${specifier}";\n<b>{title}</b>\n`,
    "apps/admin/src/data/words.ts": WORDS,
    [expected]: WORDS,
  };
  const { text } = await placesOf(files, { app: "apps/shop" }, { source: "apps/shop/src/row.tsx:2:1" });
  expect(text).toEqual([expected]);
});

it("takes a value that comes through an alias from the element's own app", async () => {
  const options = "export const options = { size: 2 };\n";
  const repo = await reviewedRepo({
    "apps/shop/src/row.tsx": 'import { options } from "@/data/chart";\n<Chart options={options} />\n',
    "apps/admin/src/data/chart.ts": options,
    "apps/shop/src/data/chart.ts": options,
  });
  const { id } = await repo.post({ anchor: { source: "apps/shop/src/row.tsx:2:1" } });
  const { json } = await commentContext(await openProject(repo.dir, {}), { id });
  expect(json.valuesFrom).toMatchObject([{ path: "apps/shop/src/data/chart.ts" }]);
});

it.each(["apps/admin", "apps/shop"])("gives the style sheet of %s, though another app has the same", async (app) => {
  const sheet = ".hero { color: red; }\n";
  const files = { "apps/admin/site.css": sheet, "apps/shop/site.css": sheet };
  expect((await placesOf(files, { app, rules: [{ selector: ".hero", sets: "color" }] })).styles).toEqual([
    `${app}/site.css`,
  ]);
});

it.each([
  ["/", "src/content/docs/index.mdx"],
  ["/help/guides/orders/", "src/content/docs/guides/orders.mdx"],
  ["/de/", "src/content/docs/de/index.mdx"],
  ["/terms.html", "src/pages/terms.md"],
])("takes a heading that many pages have, on %s, from %s", async (pathname, expected) => {
  const docs = ["index", "de/index", "guides/orders", "faq"].map((slug) => `src/content/docs/${slug}.mdx`);
  const files = Object.fromEntries([...docs, "src/pages/terms.md"].map((path) => [path, "## Free returns\n"]));
  expect((await placesOf(files, { url: `http://localhost:4321${pathname}` })).text).toEqual([expected]);
});

it("takes a code sample for the source only on the sample's own page", async () => {
  const [config, manual] = ["astro.config.mjs", "src/content/docs/sidebar.mdx"];
  const files = { [config]: WORDS, [manual]: `\`\`\`js\n${WORDS}\`\`\`\n` };
  expect(await placesOf(files, { url: "http://localhost:4321/faq/" })).toEqual({ text: [config], guesses: [config] });
  expect((await placesOf(files, { url: "http://localhost:4321/sidebar/" })).text).toEqual([manual]);
});
