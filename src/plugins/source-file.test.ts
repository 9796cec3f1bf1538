import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, tempRepo, writeFiles } from "../../e2e/support/repo.ts";
import { projectDialect, sourceRoot, taggablePath } from "./source-file.ts";

it("names a file from the repository's root, and none whose positions could be wrong", () => {
  const { dir } = tempRepo({ "apps/my shop/a.tsx": "\uFEFF<p />", "node_modules/kit/b.jsx": "<p />" });
  const outside = tempDir();
  writeFiles(outside, { "c.tsx": "<p />" });
  const root = sourceRoot(join(dir, "apps/my shop"));
  expect(taggablePath(root, join(dir, "apps/my shop/a.tsx"), "<p />")).toBe("apps/my shop/a.tsx");
  expect(taggablePath(root, join(dir, "apps/my shop/a.tsx"), "// Added by another plugin\n<p />")).toBeUndefined();
  expect(taggablePath(root, join(dir, "node_modules/kit/b.jsx"), "<p />")).toBeUndefined();
  expect(taggablePath(root, join(outside, "c.tsx"), "<p />")).toBeUndefined();
  expect(taggablePath(root, "\0virtual.tsx", "<p />")).toBeUndefined();
});

it("tells the dialect of JSX by the nearest manifest, since Nuxt's sources are in a folder of their own", () => {
  const dir = tempDir();
  writeFiles(dir, { "package.json": '{ "dependencies": { "nuxt": "4" } }', "app/app.vue": "" });
  expect(projectDialect(join(dir, "app"))).toBe("vue");
});
