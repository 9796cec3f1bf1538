import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { cutTo } from "./cut.ts";
import { jsonTokens } from "./tokens.ts";

const digest = (encoding) => createHash("sha512").update("maple").digest(encoding);

// Tokens per character: the most that three public tokenizers (Claude's first, cl100k, o200k) took for text of the kind.
it.each([
  ["English", "The button is too close to the edge of the card. ", 0.29],
  ["Finnish", "Tämä painike on liian lähellä reunaa, voisitko kasvattaa marginaalia hieman. ", 0.38],
  ["random letters", "xkqvne plzrtw aoqjfh wubnsd ", 0.5],
  ["hex", digest("hex"), 0.59],
  ["base64", digest("base64"), 0.72],
  ["rare Han", "龘齉爨驫", 2.36],
  ["rare Hangul", "뷁쀍뛟퀣", 2.61],
  ["emoji", "🍁🦔🛒", 2.83],
  ["Han beyond the basic plane", "𠮷𩸽", 3.98],
])("counts no fewer tokens than a tokenizer for %s", (_kind, sample, perCharacter) => {
  const text = sample.repeat(100);
  expect(jsonTokens(text)).toBeGreaterThan([...text].length * perCharacter);
});

it("cuts any value to the room given, and never inside a character", () => {
  const text = fc.string({ unit: "binary", maxLength: 400, size: "max" });
  const value = fc.oneof(text, fc.array(text), fc.dictionary(text, fc.jsonValue()), fc.array(fc.array(text)));
  fc.assert(
    fc.property(value, fc.integer({ min: 20, max: 2_000 }), (whole, room) => {
      const cut = cutTo(whole, room);
      expect(jsonTokens(cut)).toBeLessThanOrEqual(room);
      expect(JSON.stringify(cut)).not.toMatch(/\\ud[89ab]..…/);
    }),
    { numRuns: 300 },
  );
});

it("cuts the long fields and leaves the short ones whole", () => {
  const cut = cutTo({ body: "長".repeat(8_000), id: "loc_3f9a1c2b7d10", note: "🍁".repeat(4_000) }, 1_000);
  expect(cut).toEqual({
    body: expect.stringMatching(/^長{150,}…$/),
    id: "loc_3f9a1c2b7d10",
    note: expect.stringMatching(/^🍁{100,}…$/u),
  });
});
