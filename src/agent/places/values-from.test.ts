import { expect, it } from "vitest";
import { reviewedRepo } from "../../../e2e/core/review.ts";
import { openProject } from "../../project/open-project.ts";
import { commentContext } from "../context.ts";

const PAGE = `import { series } from "./series";
const items = [
  {
    title: "Home",
    icon: House,
  },
  {
    title: "Orders",
    icon: Box,
  },
];
const form = reactive({
  name: "Ann",
  pin: "1234",
});
const user = useUser();
<item.icon />
<Input v-model="form.pin" :user="user" />
<Chart
  series={series}
  onClick={() => items.pop()}
/>
<Form {...form} />
`;

async function answerAt(line, context = {}, files = {}, anchor = {}) {
  const repo = await reviewedRepo({
    "src/page.tsx": PAGE,
    "src/series.ts": "export const series = [1, 2];\n",
    ...files,
  });
  const { id } = await repo.post({ anchor: { source: `src/page.tsx:${line}:1`, ...anchor }, context });
  return (await commentContext(await openProject(repo.dir, {}), { id })).json;
}

const lines = (codes) => codes?.map(({ path, line }) => `${path}:${line}`);

it("gives an icon the whole entry that has the words beside it", async () => {
  const { valuesFrom } = await answerAt(17, { beside: "Orders" });
  expect(lines(valuesFrom)).toEqual(["src/page.tsx:8"]);
  expect(valuesFrom[0].excerpt).toContain("icon: Box");
  expect(valuesFrom[0].excerpt).not.toContain("House");
  expect((await answerAt(17, { beside: "Late Orders" })).valuesFrom).toBeUndefined();
});

it("marks the entry's field that is the element's own number", async () => {
  const files = {
    "src/plans.ts": "export default [\n  {\n    seats: 690,\n    price: 69,\n    period: 'Per Month',\n  },\n];\n",
  };
  const { valuesFrom } = await answerAt(17, { beside: "Per Month" }, files, { quote: { exact: "69" } });
  expect(lines(valuesFrom)).toEqual(["src/plans.ts:4"]);
});

it("gives what an attribute reads where that is written out, here or in an import, and nothing for a handler", async () => {
  expect(lines((await answerAt(18)).valuesFrom)).toEqual(["src/page.tsx:14"]);
  expect(lines((await answerAt(19)).valuesFrom)).toEqual(["src/series.ts:1"]);
  expect(lines((await answerAt(23)).valuesFrom)).toEqual(["src/page.tsx:12"]);
});

it("finds a colour and a library's override in a theme, and takes no grey for a clue", async () => {
  const theme = "const grey = '#333333';\nconst primary = '#076EE5';\nconst MuiButton = {\n  size: 1,\n};\n";
  const files = { "src/theme/index.ts": theme, "src/other/badge.tsx": "<b color='#076ee5' />" };
  const context = {
    element: '<button class="MuiButtonBase-root MuiButton-root">',
    styles: { color: "rgb(51, 51, 51)" },
  };
  const json = await answerAt(17, { ...context, background: "rgb(7, 110, 229)" }, files);
  expect([lines(json.valuesFrom), lines(json.stylesFrom)]).toEqual([
    ["src/theme/index.ts:2"],
    ["src/theme/index.ts:3"],
  ]);
  expect((await answerAt(17, context, files)).valuesFrom).toBeUndefined();
});
