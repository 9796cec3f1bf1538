import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../../e2e/support/repo.ts";
import { updateDocument } from "./write.ts";

async function writtenFolder() {
  const home = join(tempDir(), ".maple");
  const folder = join(home, "feature");
  const write = (meanwhile = () => {}) =>
    updateDocument(home, folder, (review) => {
      meanwhile();
      return { review };
    });
  await write();
  return { folder, file: join(folder, "comments.json"), write };
}

it("leaves a person's copies of the file alone, whatever they are named", async () => {
  const { folder, write } = await writtenFolder();
  const copies = ["1", "1798560000", "20261229", "2026122916", "bak"].map((suffix) => `comments.json.${suffix}`);
  for (const name of copies) writeFileSync(join(folder, name), "{}");
  await write();
  expect(readdirSync(folder).sort()).toEqual(["comments.json", ...copies]);
});

it("saves nothing, and says why, if another process took the lock during a stall", async () => {
  const { folder, file, write } = await writtenFolder();
  const takeOver = () => {
    const lock = join(folder, "comments.lock");
    for (const owner of readdirSync(lock)) rmSync(join(lock, owner));
    writeFileSync(join(lock, "other"), "");
    writeFileSync(file, "what the other process wrote");
  };
  await expect(write(takeOver)).rejects.toThrow("another process took its turn");
  expect(readFileSync(file, "utf8")).toBe("what the other process wrote");
  expect(readdirSync(join(folder, "comments.lock"))).toEqual(["other"]);
});

it.skipIf(process.platform === "win32")("keeps the file's permissions", async () => {
  const { file, write } = await writtenFolder();
  chmodSync(file, 0o600);
  await write();
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
