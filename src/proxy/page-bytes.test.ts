import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, it } from "vitest";
import { editBytes } from "./page-bytes.ts";

const littleEndian = (text) => Buffer.from(text, "utf16le");
const bigEndian = (text) => littleEndian(text).swap16();

it.each([
  ["UTF-8", undefined, (tag) => Buffer.from(`\uFEFF<${tag}>Привет 😀`)],
  ["Shift JIS", "shift_jis", (tag) => Buffer.from(`<${tag}>\x94\x83\x8b\xc9`, "latin1")],
  ["UTF-16LE, by its mark", undefined, (tag) => littleEndian(`\uFEFF<${tag}>Привет 😀`)],
  ["UTF-16BE, by its mark and against its header", "utf-8", (tag) => bigEndian(`\uFEFF<${tag}>Привет 😀`)],
  ["UTF-16LE, by its header", "utf-16", (tag) => littleEndian(`<${tag}>Привет 😀`)],
  ["UTF-16BE, by its header", "UTF-16BE", (tag) => bigEndian(`<${tag}>Привет 😀`)],
  ["a single byte", undefined, (tag) => Buffer.from(tag)],
])("edits a page in %s that arrives one byte at a time", async (_encoding, charset, page) => {
  const bytes = Readable.from([...page("p")].map((byte) => Buffer.of(byte)));
  const edited = bytes.pipe(editBytes((text) => text.replace("p", "h1"), charset));
  expect(await buffer(edited)).toEqual(page("h1"));
});
