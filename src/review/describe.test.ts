import { expect, it } from "vitest";
import { describeRungs } from "./describe.ts";

it("names a region by the words that it covers, and not by the start of what holds it", () => {
  const row = (exact) => ({ anchor: { source: "src/row.tsx:3:5", quote: { exact } } });
  const anchor = { selector: "tbody", quote: { exact: "Order 1 Order 2" }, members: [row("Order 6"), row("Order 7")] };
  expect(describeRungs(anchor)).toEqual([
    "selector tbody",
    'covers src/row.tsx:3:5 "Order 6"',
    'covers src/row.tsx:3:5 "Order 7"',
  ]);
});
