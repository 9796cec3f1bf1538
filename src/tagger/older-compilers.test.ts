import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { tagModule } from "./tag.ts";

it.each([
  ["Svelte 4", "a.svelte", "svelte/compiler.js", 'exports.VERSION = "4.2.20"; exports.parse = () => ({ html: {} });'],
  ["Vue 2", "a.vue", "vue/package.json", '{ "version": "2.6.14" }'],
])("leaves a component of %s as it is", (_name, path, installed, text) => {
  const dir = mkdtempSync(join(tmpdir(), "maple-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const file = join(dir, "node_modules", installed);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  expect(tagModule("<template><p>Total</p></template>", { file: join(dir, path), path })).toBeUndefined();
});
