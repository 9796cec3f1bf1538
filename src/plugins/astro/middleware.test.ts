import { expect, it } from "vitest";
import { addingScript } from "./middleware.ts";

const SCRIPT = '<script src="/maple/overlay.js"></script>';
const HTML = { "content-type": "text/html" };

const through = (body, init = { headers: HTML }) => addingScript(SCRIPT)({}, async () => new Response(body, init));
const byteByByte = (text) => ReadableStream.from([...Buffer.from(text)].map((byte) => Uint8Array.of(byte)));

it.each([
  ["a head", '<!DOCTYPE html>\n<!-- é <b> --><html lang="a>b">\n<head id="é">', "<title>😀</title>"],
  ["no head", "<!DOCTYPE html><html>", "<header>Shop</header>"],
  ["only text", "<!doctype html>", "Shop"],
])("puts the script first in a page with %s, however the page is cut up", async (_what, opening, rest) => {
  for (const body of [opening + rest, byteByByte(opening + rest)]) {
    expect(await (await through(body)).text()).toBe(opening + SCRIPT + rest);
  }
});

it.each([
  ["a partial", "<li>Apples</li>", HTML],
  ["a page that has it", `<!DOCTYPE html><head>${SCRIPT}</head>`, HTML],
  ["a feed", "<!DOCTYPE html><p>", { "content-type": "application/xml" }],
])("leaves %s as it is", async (_what, body, headers) => {
  expect(await (await through(byteByByte(body), { headers })).text()).toBe(body);
});

it("sends a page's start before its end is rendered, with its status and without its old length", async () => {
  const unfinished = new ReadableStream({ start: (page) => page.enqueue(Buffer.from("<!DOCTYPE html><h1>")) });
  const response = await through(unfinished, { status: 404, headers: { ...HTML, "content-length": "99" } });
  expect([response.status, response.headers.get("content-length")]).toEqual([404, null]);
  const { value } = await response.body.getReader().read();
  expect(Buffer.from(value).toString()).toBe("<!DOCTYPE html>");
});
