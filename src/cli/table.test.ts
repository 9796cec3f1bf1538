import stringWidth from "string-width";
import { expect, it } from "vitest";
import { table } from "./table.ts";

it("cuts the last column to the terminal's width, between characters of any width", () => {
  const lines = table(
    [
      ["id", "設計設計設計設計"],
      ["long id", "👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧"],
      ["x", "fits"],
    ],
    17,
    4,
  ).split("\n");
  expect(lines).toEqual(["id       設計設…", "long id  👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧…", "x        fits"]);
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(17);
});
