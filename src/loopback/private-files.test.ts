import { expect, it } from "vitest";
import { tempDir, writeFiles } from "../../e2e/support/repo.ts";
import { asksForPrivateFile } from "./private-files.ts";

it.each([
  ["/src\\..\\.maple\\feature\\comments.json", true],
  ["/.maple.%20/feature/comments.json", true],
  ["/.maple::$INDEX_ALLOCATION/feature/comments.json", true],
  ["/.ma%09ple/feature/comments.json%E0", true],
  ["/read?file=.maple/feature/comments.json", true],
  ["/@fs/srv/shop.git/maple-views/a.json", true],
  ["/@fs/home/dev/.cache/maple/logins/a.json", true],
  ["/search?q=.maple", false],
  ["/trees/maple/leaf.png", false],
  ["/api/maple/comments", false],
  ["/@fs/srv/shop.git/maple-theme/src/main.ts", false],
])("tells whether %s names one of Maple's own files", (address, isPrivate) => {
  expect(asksForPrivateFile(address, [])).toBe(isPrivate);
});

it("keeps a server from listing the folder itself", () => {
  const dir = tempDir();
  writeFiles(dir, { ".maple/feature/comments.json": "{}" });
  expect(asksForPrivateFile("/files/.maple", [["/files", dir]])).toBe(true);
});
