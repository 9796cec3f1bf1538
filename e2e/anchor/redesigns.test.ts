import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { isTuning, readRedesigns, scoreRedesigns, tally } from "./redesigns.js";
import { anchorScript } from "./script.js";

const newPage = useBrowser();

it("finds nine in ten elements across redesigns of sites that it was not fitted on, with small anchors", async () => {
  const pairs = readRedesigns().filter((pair) => !isTuning(pair));
  const rows = await scoreRedesigns(await newPage(), await anchorScript(), pairs);
  const { cases, right, wrong } = tally(rows);
  expect(cases).toBe(91);
  expect(right).toBeGreaterThanOrEqual(82);
  expect(wrong).toBeLessThanOrEqual(1);
  expect(Math.max(...rows.map(({ anchor }) => JSON.stringify(JSON.parse(anchor).fingerprint).length))).toBeLessThan(
    1_300,
  );
});
