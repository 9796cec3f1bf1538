import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, writeFiles } from "../../e2e/support/repo.ts";
import { storageStateFor } from "./storage-state.ts";

it.each([
  ["missing.json", "ENOENT"],
  ["cut-off.json", "it is not a storage state"],
])("says why %s cannot be read and how to save one, without quoting it", async (name, cause) => {
  const dir = tempDir();
  writeFiles(dir, { "cut-off.json": '{ "cookies": [{ "value": s3cret' });
  const { message } = await storageStateFor(join(dir, name), "http://127.0.0.1").catch((error) => error);
  expect(message).toContain(cause);
  expect(message).toContain("`npx playwright open ");
  expect(message).not.toContain("s3cret");
});
