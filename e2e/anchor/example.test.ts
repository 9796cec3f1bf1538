import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample } from "../support/example.ts";
import { writeFiles } from "../support/repo.ts";
import { anchorScript } from "./script.js";

const newPage = useBrowser();

const ORDERS = { path: "/orders", ready: "tbody tr" };
const PLANTS = { path: "/plants", ready: "main li" };
const TABLE = "src/components/order-table.tsx";
const CARDS = "src/pages/plants.tsx";

/** Each edit gives the files that it changes. */
const EDITS = [
  { name: "lines inserted above", on: ORDERS, edit: (read) => ({ [TABLE]: `\n${read(TABLE)}` }) },
  { name: "lines inserted above, without keys", on: PLANTS, edit: (read) => ({ [CARDS]: `\n\n\n${read(CARDS)}` }) },
  {
    name: "a keyed list reversed",
    on: ORDERS,
    edit: (read) => ({ [TABLE]: read(TABLE).replace("orders.map", "orders.toReversed().map") }),
  },
  {
    name: "a keyed list filtered",
    on: ORDERS,
    edit: (read) => ({ [TABLE]: read(TABLE).replace("orders.map", "orders.filter((o) => o.id % 2).map") }),
  },
  {
    name: "a list without keys reversed",
    on: PLANTS,
    edit: (read) => ({ [CARDS]: read(CARDS).replace("plants.map", "plants.toReversed().map") }),
  },
  {
    name: "a list without keys filtered",
    on: PLANTS,
    edit: (read) => ({ [CARDS]: read(CARDS).replace("plants.map", "plants.filter((p) => p.id % 2).map") }),
  },
  {
    name: "the next page of a table without keys",
    on: { ...ORDERS, withoutKeys: true },
    edit: (read) => ({ "src/pages/orders.tsx": read("src/pages/orders.tsx").replace("page: 1 }", "page: 2 }") }),
  },
  {
    name: "a component moved and renamed",
    on: ORDERS,
    edit: (read) => ({
      "src/components/sales-list.tsx": read(TABLE).replace("OrderTable", "SalesList"),
      "src/pages/orders.tsx": read("src/pages/orders.tsx")
        .replaceAll("OrderTable", "SalesList")
        .replace("order-table", "sales-list"),
    }),
  },
  {
    name: "text reworded, and its lines moved",
    on: ORDERS,
    edit: (read) => ({
      "src/pages/orders.tsx": `\n${read("src/pages/orders.tsx")}`
        .replace("Everything sold this month.", "All sales since the first.")
        .replace("New order", "Add a sale"),
      [TABLE]: `\n${read(TABLE)}`.replace(">Customer<", ">Buyer<"),
    }),
  },
  {
    name: "text translated",
    on: ORDERS,
    edit: (read) => {
      const translate = (code) => code.replace(/(?<=[^=]>\s*|title: ")[A-Z][a-z .]+(?=\s*<|")/g, "Ü$&ung");
      const files = ["src/app.tsx", "src/pages/orders.tsx", TABLE];
      return Object.fromEntries(files.map((file) => [file, translate(read(file))]));
    },
  },
  {
    name: "generated class names changed, and lines moved",
    on: PLANTS,
    edit: (read) => ({
      [CARDS]: `\n${read(CARDS)}`.replace(/(?<=className=".*)\bplant[\w-]*(?=")/g, (name) => `_x9f${name.length}`),
      "src/pages.css": read("src/pages.css").replace(/(?<=\.)plant[\w-]*/g, (name) => `_x9f${name.length}`),
    }),
  },
];

/** Runs in the page: every element under a name that none of the edits changes. */
function namedElements(withoutKeys) {
  const named = new Map();
  const visit = (element, name) => {
    if (withoutKeys) element.removeAttribute("data-maple-key");
    named.set(name, element);
    [...element.children].forEach((child, index) => {
      const item = child.matches("tbody tr, ul > li") && child.querySelector("td, h2").textContent;
      visit(child, `${name}/${child.localName}[${item || index}]`);
    });
  };
  visit(document.querySelector("#root"), "");
  return named;
}

it("follows every element of the example through the edits that a fix makes", async () => {
  const [{ url, dir }, script, first] = await Promise.all([startExample(), anchorScript(), newPage()]);
  const read = (file) => readFileSync(join(ROOT, "example", file), "utf8");
  const context = first.context();
  await context.route("**/api/maple/**", (route) => route.abort());
  await context.routeWebSocket(/./, () => {});
  await context.addInitScript(`${script};globalThis.namedElements=${namedElements}`);

  let version = 0;
  async function save(files) {
    const stamp = `stamp-${++version}`;
    for (const [file, code] of Object.entries(files)) {
      writeFiles(dir, { [file]: `${code}\n/*! ${stamp} */` });
      await expect.poll(async () => (await (await fetch(`${url}/${file}`)).text()).includes(stamp)).toBe(true);
    }
  }
  async function open({ path, ready }, task, input) {
    await first.goto(url + path);
    await first.locator(ready).first().waitFor();
    return first.evaluate(task, input);
  }

  const anchors = new Map();
  const describe = (withoutKeys) =>
    JSON.stringify([...namedElements(withoutKeys)].map(([name, element]) => [name, maple.describeElement(element)]));
  for (const on of new Set(EDITS.map(({ on }) => on))) anchors.set(on, await open(on, describe, on.withoutKeys));

  let restored = {};
  for (const { name, on, edit } of EDITS) {
    const files = edit(read);
    await save({ ...restored, ...files });
    const changed = Object.keys(files).filter((file) => !file.includes("sales-list"));
    restored = Object.fromEntries(changed.map((file) => [file, read(file)]));
    for (const file of changed) expect(files[file], `${name} changes ${file}`).not.toBe(restored[file]);
    const { wrong, missed, kept } = await open(
      on,
      ([anchors, withoutKeys]) => {
        const named = namedElements(withoutKeys);
        const result = { wrong: [], missed: [], kept: 0 };
        for (const [name, anchor] of JSON.parse(anchors)) {
          const found = maple.locateAnchor(anchor, document);
          if (named.has(name)) result.kept++;
          if (found?.element !== named.get(name))
            result[found ? "wrong" : "missed"].push(`${name} ${found?.confidence}`);
        }
        return result;
      },
      [anchors.get(on), on.withoutKeys],
    );
    expect.soft(kept, name).toBeGreaterThan(30);
    expect.soft({ wrong, missed }, name).toEqual({ wrong: [], missed: [] });
  }
});
