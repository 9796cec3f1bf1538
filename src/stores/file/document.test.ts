import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { reviewedRepo, stored } from "../../../e2e/core/review.ts";
import { writeFiles } from "../../../e2e/support/repo.ts";
import { formatDocument, parseDocument } from "./document.ts";

const document = { version: 1, comments: [stored({ body: "Café\n日本語 🍁" })], approvals: [] };
const clean = formatDocument(document);
const parse = (text) => parseDocument(Buffer.from(text), "comments.json");

it.each([
  ["a byte-order mark", `\uFEFF${clean}`],
  ["CRLF", clean.replaceAll("\n", "\r\n")],
  ["tabs and no last newline", JSON.stringify(document, null, "\t")],
])("reads a file saved with %s like a clean one", (_how, text) => {
  expect(parse(text)).toEqual(document);
});

it.each([
  ["cut short", clean.slice(0, 90), "not valid JSON"],
  ["empty", "", "not valid JSON"],
  ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le"), "UTF-8"],
  ["Latin-1", Buffer.from(clean, "latin1"), "UTF-8"],
  ["from a newer release", clean.replace('"version": 1', '"version": 2'), "Upgrade"],
  ["wrong in one field", clean.replace('"open"', '"done"'), "comments[0].status"],
])("names a file that is %s, and never overwrites it", async (_how, content, cause) => {
  const repo = await reviewedRepo();
  writeFiles(repo.dir, { ".maple/feature/comments.json": content });
  const { reason } = JSON.parse(await repo.post().catch((error) => error.message));
  expect(reason).toContain(repo.file);
  expect(reason).toContain(cause);
  expect(readFileSync(repo.file)).toEqual(Buffer.from(content));
});

it("gives a document or a clear error for any bytes, and for any damage to a good file", () => {
  const damaged = fc
    .tuple(fc.nat(clean.length), fc.nat(12), fc.oneof(fc.string(), fc.json()))
    .map(([at, cut, text]) => clean.slice(0, at) + text + clean.slice(at + cut));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), fc.json(), damaged), (input) => {
      let parsed;
      try {
        parsed = parse(input);
      } catch (error) {
        return error.code === "store_damaged";
      }
      expect(formatDocument(parse(formatDocument(parsed)))).toBe(formatDocument(parsed));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it("keeps unknown fields at any depth through reading and writing", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (extra) => {
      const comment = stored({ extra, anchor: { quote: { exact: "a", extra } }, context: { extra } });
      const text = formatDocument({ ...document, comments: [comment], extra });
      expect(formatDocument(parse(text))).toBe(text);
    }),
    { seed: 1 },
  );
});
