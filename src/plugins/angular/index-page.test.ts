import { expect, it } from "vitest";
import { buildFolderOf } from "./index-page.ts";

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
