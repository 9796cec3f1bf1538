import { expect, it } from "vitest";
import { reviewedRepo } from "../../../../e2e/core/review.ts";
import { openProject } from "../../../project/open-project.ts";
import { commentContext } from "../../context.ts";

const ROW =
  'import { items } from "./data";\n<Row\n  title="Stock">\n  <b>{item.title}</b>\n  <i>{t("cart.title")}</i>\n</Row>\n';
const [AT_ROW, AT_TITLE, AT_KEY] = ["src/row.tsx:2:1", "src/row.tsx:4:3", "src/row.tsx:5:3"];

async function textFrom(files, exact, source = AT_TITLE, more = {}) {
  const repo = await reviewedRepo({ "src/row.tsx": ROW, ...files });
  const anchor = { source, quote: exact && { exact }, usedAt: source === AT_ROW ? [] : [{ source: AT_ROW }] };
  const { id } = await repo.post({ anchor, ...more });
  const { json } = await commentContext(await openProject(repo.dir, {}), { id });
  return json.textFrom?.map(({ path, line }) => `${path}:${line}`);
}

it.each([
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source code
  ["a template", "toast(`Moved ${count} orders to ${name}`)", "Moved 3 orders to Ann Lee"],
  ["i18next's blanks", '"Hello, {{name}}!"', "Hello, Bartholomew!"],
  ["plurals with bars", "'One review |||| %{smart_count} reviews'", "14 reviews"],
  ["an ICU plural", '"{n, plural, one {# seat is} other {# seats are}} left"', "2 seats are left"],
  ["pieces put together", '"Deleted the project " + name', "Deleted the project Apollo"],
  ["escapes", String.raw`'It\'s \u00e9lite'`, "It’s élite"],
  ["Chinese with a blank", '"共 {total} 条记录"', "共 12 条记录"],
  ["a tag in a message", '"Read the <link>terms of use</link> first"', "terms of use"],
])("finds words written as %s", async (_as, line, shown) => {
  expect(await textFrom({ "src/words.ts": `\nconst a = ${line};\n` }, shown)).toEqual(["src/words.ts:2"]);
});

it.each([
  ["src/pages/terms.md", "## Refunds", "Refunds"],
  ["src/content/faq.mdx", "* **Free** [returns](/returns) for `30` days", "Free returns for 30 days"],
  ["src/pages/index.astro", 'const title = "Our story";', "Our story"],
])("finds words in %s", async (path, line, shown) => {
  expect(await textFrom({ [path]: `\n${line}\n`, "docs/notes.md": `${shown}\n` }, shown)).toEqual([`${path}:2`]);
});

it("prefers the imported data to the same words in another page, a test, a comment and an import", async () => {
  const files = {
    "src/data.ts": '// Settings\nimport Settings from "./Settings";\nexport const items = [{ title: "Settings" }];\n',
    "src/page.tsx": '<h1>Settings</h1>\n<Head title="Settings" />\n',
    "src/row.test.tsx": 'getByText("Settings");\n',
  };
  expect(await textFrom(files, "Settings")).toEqual(["src/data.ts:3"]);
});

it("prefers the field that the tag reads to a label with the same words in its own file", async () => {
  const files = {
    "src/row.tsx": `${ROW}const options = [{ label: "Angular" }];\n`,
    "src/data.ts": 'export const items = [{ title: "Angular" }];\n',
  };
  expect((await textFrom(files, "Angular"))[0]).toBe("src/data.ts:1");
});

it("looks for the option that a select shows, and not for its others", async () => {
  const files = { "src/data.ts": 'export const items = [\n"Deutsch",\n\n\n\n"Português (Brasil)",\n];\n' };
  const context = { option: "Deutsch" };
  expect(await textFrom(files, "Deutsch Português (Brasil)", AT_TITLE, { context })).toEqual(["src/data.ts:2"]);
});

it("gives a prop of the use, and nothing for words that are at the code", async () => {
  expect(await textFrom({}, "Stock")).toEqual(["src/row.tsx:3"]);
  expect(await textFrom({ "src/data.ts": 'const a = "Stock";' }, "Stock", AT_ROW)).toBeUndefined();
});

it.each([
  ["locales/en.json", '{\n  "menu": {\n    "title": "Basket"\n  },\n  "cart": {\n    "title": "Basket"\n  }\n}\n', 6],
  ["locales/en.json", '\uFEFF{\r\n\t"menu.title": "Basket",\r\n\t"cart.title": "Basket"\r\n}', 3],
  ["config/locales/en.yml", "en:\n  menu:\n    title: Basket\n  cart:\n    title: Basket\n", 5],
  [
    "src/i18n/en.ts",
    "export default {\n  menu: { title: 'Basket' },\n  cart: {\n    title:\n      'Basket',\n  },\n};\n",
    5,
  ],
  ["locales/en.po", 'msgid "menu"\nmsgstr "Basket"\n\nmsgid "cart.title"\nmsgstr "Basket"\n', 5],
])("gives the line of %s whose key the element asks for, and that use", async (path, catalogue, line) => {
  const files = { [path]: catalogue, "src/menu.tsx": '<a>{t("menu.title")}</a>\n' };
  expect(await textFrom(files, "Basket", AT_KEY)).toEqual([`${path}:${line}`, "src/row.tsx:5"]);
});

it("finds a field's placeholder, and a library cell's column", async () => {
  const files = { "src/data.ts": 'const hint = "Search orders";\n\n\nconst columns = [{ title: "Supplier" }];\n' };
  const withContext = (context, exact) => textFrom(files, exact, AT_TITLE, { context });
  expect(await withContext({ element: '<input placeholder="Search orders">' })).toEqual(["src/data.ts:1"]);
  expect(await withContext({ column: "Supplier" }, "Acme")).toEqual(["src/data.ts:4"]);
});

it("tells two equal toasts apart by what was pressed last", async () => {
  const call = '<Save />\ntoast("The form has errors");\n';
  const context = { steps: [{ action: "click", anchor: { place: { source: "src/login.tsx:1:1" } } }] };
  const files = { "src/login.tsx": call, "src/orders.tsx": call };
  expect(await textFrom(files, "", "", { anchor: { quote: { exact: "The form has errors" } }, context })).toEqual([
    "src/login.tsx:2",
  ]);
});

it("gives nothing for words that are everywhere, that are part of another word, or that git ignores", async () => {
  const everywhere = Object.fromEntries([1, 2, 3, 4, 5].map((at) => [`lib/${at}.ts`, 'const a = "Active";']));
  expect(await textFrom(everywhere, "Active")).toBeUndefined();
  expect(await textFrom({ "src/data.ts": 'const mode = "test";' }, "a@b.test")).toBeUndefined();
  const ignored = { ".gitignore": "keys.json\n", "keys.json": '{ "key": "Open sesame" }' };
  expect(await textFrom(ignored, "Open sesame")).toBeUndefined();
});
