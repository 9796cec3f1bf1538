import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";

/** Pairs of published versions of a page, each with cases: an XPath in the old, and in the new or null if it is gone. */
export function readRedesigns(file = new URL("fixtures/redesigns.json.br", import.meta.url)) {
  const { files, pairs } = JSON.parse(brotliDecompressSync(readFileSync(file)));
  const inline = ({ html, css }) =>
    files[html].replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${files[css]}</style>`);
  return pairs.map((pair) => ({ ...pair, old: inline(pair.old), new: inline(pair.new) }));
}

/** The weights are fitted on this template alone. */
export const isTuning = ({ name }) => name.startsWith("admin-lte");

export const REDESIGN_VIEWPORT = { width: 1440, height: 900 };

/** Scores every case. `script` sets `maple` to the package's anchor entry. */
export async function scoreRedesigns(page, script, pairs) {
  await page.setViewportSize(REDESIGN_VIEWPORT);
  await page.evaluate(script);
  await page.evaluate(() => {
    globalThis.at = (xpath) =>
      xpath && document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  });
  const described = new Map();
  for (const [html, same] of groupBy(pairs, (pair) => pair.old)) {
    await page.setContent(html);
    for (const pair of same) {
      const describe = (cases) => cases.map(({ old }) => JSON.stringify(maple.describeElement(at(old))));
      described.set(pair, await page.evaluate(describe, pair.cases));
    }
  }
  const rows = [];
  for (const pair of pairs) {
    await page.setContent(pair.new);
    const outcomes = await page.evaluate(
      ([cases, anchors]) =>
        cases.map((one, index) => {
          const found = maple.locateAnchor(JSON.parse(anchors[index]), document);
          const element = found?.element ?? null;
          let outcome = element ? "wrong" : "missed";
          if (element === at(one.new)) outcome = "right";
          return { ...one, outcome, confidence: found?.confidence, anchor: anchors[index] };
        }),
      [pair.cases, described.get(pair)],
    );
    rows.push(...outcomes.map((outcome) => ({ name: pair.name, ...outcome })));
  }
  return rows;
}

export function tally(rows) {
  const count = (outcome) => rows.filter((row) => row.outcome === outcome).length;
  return { cases: rows.length, right: count("right"), wrong: count("wrong"), missed: count("missed") };
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
