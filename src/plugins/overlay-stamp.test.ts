import { expect, it } from "vitest";
import { tempRepo, writeFiles } from "../../e2e/support/repo.ts";
import { previewScript } from "./overlay-script.ts";

it("says in a preview's script that the build holds more than its commit", () => {
  const { dir, head } = tempRepo({ "app.css": "p {}" });
  expect(previewScript("/overlay.js", {}, dir)).not.toHaveProperty("data-uncommitted");
  writeFiles(dir, { "app.css": "p { color: red }" });
  expect(previewScript("/overlay.js", {}, dir)).toMatchObject({ "data-commit": head, "data-uncommitted": "true" });
});
