import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { buildFolderOf, inlineLoader } from "./index-page.ts";

it.each([
  ['<base href="/shop/fr/">', undefined, "/shop/fr/"],
  ['<base href="/shop/index.html">', undefined, "/shop/"],
  ['<!-- <base href="/old/"> --><base href="./">', undefined, "./"],
  ["<title>No base</title>", undefined, ""],
  ['<base href="/shop/">', "static/", "/shop/static/"],
  ['<base href="/shop/">', "https://cdn.example.test/", "https://cdn.example.test/"],
])("finds a build's files from %s and the deploy address %s", (head, deployUrl, folder) => {
  expect(buildFolderOf(`<!doctype html><head>${head}</head>`, deployUrl)).toBe(folder);
});

it("loads the overlay in order and with its attributes from inline code, which a branch's name cannot end", () => {
  const attributes = { src: "/maple/overlay.js", "data-branch": "</script>" };
  const [, code] = /^<script>(.*?)<\/script>/.exec(inlineLoader(attributes));
  const added = [];
  const createElement = () => ({
    setAttribute(name, value) {
      this[name] = value;
    },
  });
  runInNewContext(code, { document: { createElement, head: { append: (script) => added.push(script) } } });
  expect(added).toMatchObject([{ ...attributes, async: false }]);
});
