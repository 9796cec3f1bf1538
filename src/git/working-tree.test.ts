import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { tempRepo, writeFiles } from "../../e2e/support/repo.ts";
import { hasUncommittedCode } from "./not-code.ts";
import { holdsCodeOf, watchTree } from "./working-tree.ts";

const APP = {
  "README.md": "An app",
  "app.css": "p {}\n",
  "app.js": 'import terms from "./terms.txt?raw";\n',
  "guide/start.md": "# Start",
};

async function watch({ dir }) {
  const watched = await watchTree(dir);
  onTestFinished(watched.end);
  return watched;
}

/** Whether the tree as it is now holds the code of the commit that `then` makes. */
async function holds(repo, then) {
  const { state } = await watch(repo);
  return holdsCodeOf(repo.dir, state, then());
}

function commitOnly(repo, ...paths) {
  repo.git("commit", "-m", "Fix", "--", ...paths);
  return repo.git("rev-parse", "HEAD");
}

it("holds the commit that is made of its edits, new files, deletions, renames and links", async () => {
  const repo = tempRepo(APP);
  writeFiles(repo.dir, { "app.css": "p { color: red }", 'src/näive "file".js': "1" });
  rmSync(join(repo.dir, "README.md"));
  renameSync(join(repo.dir, "app.js"), join(repo.dir, "main.js"));
  symlinkSync("main.js", join(repo.dir, "link.js"));
  expect(await holds(repo, repo.commit)).toBe(true);
  expect(await holds(repo, () => repo.head)).toBe(false);
});

it.each([
  ["the same file is edited again", { "app.css": "p { color: blue }" }],
  ["another file is edited too", { "app.js": "2" }],
  ["a page in Markdown is edited", { "guide/start.md": "# Begin" }],
  ["a file is added", { "more.css": "a {}" }],
])("does not hold a commit for which %s", async (_, later) => {
  const repo = tempRepo(APP);
  writeFiles(repo.dir, { "app.css": "p { color: red }" });
  expect(await holds(repo, () => repo.commit(later))).toBe(false);
});

it("does not hold a commit that lacks its deletion, or an earlier one, but holds one that was only reworded", async () => {
  const repo = tempRepo(APP);
  const fix = repo.commit({ "app.css": "p { color: red }" });
  rmSync(join(repo.dir, "app.js"));
  expect(await holds(repo, () => fix)).toBe(false);
  repo.commit();
  expect(await holds(repo, () => fix)).toBe(false);
  expect(await holds(repo, () => repo.git("commit-tree", "HEAD^{tree}", "-m", "Squashed"))).toBe(true);
});

it("compares every one of many files", async () => {
  const many = (text) => Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`src/${1000 + at}.js`, text]));
  const repo = tempRepo(many("1"));
  writeFiles(repo.dir, many("2"));
  const { state } = await watch(repo);
  expect(await holdsCodeOf(repo.dir, state, repo.commit())).toBe(true);
  expect(await holdsCodeOf(repo.dir, state, repo.commit({ "src/1399.js": "3" }))).toBe(false);
});

it.each([
  ["NOTES.md", true],
  ["scratch/plan.txt", true],
  ["shot.png", true],
  [".claude/settings.local.json", true],
  [".mcp.json", true],
  ["node_modules/left/index.js", true],
  ["helper.js", false],
  ["terms.txt", false],
  ["guide/next.md", false],
  ["public/robots.txt", false],
  [".env.development", false],
])("with an untracked %s, holds the commit: %s", async (path, expected) => {
  const repo = tempRepo(APP);
  writeFiles(repo.dir, { "app.css": "p { color: red }", [path]: "x" });
  expect(await holds(repo, () => commitOnly(repo, "app.css"))).toBe(expected);
});

it("takes a note for code where the app gathers such files by a pattern", async () => {
  const repo = tempRepo({ "app.js": 'import.meta.glob("./news/*.md");' });
  writeFiles(repo.dir, { "news/today.md": "x" });
  expect(await holds(repo, () => repo.head)).toBe(false);
});

it("applies line endings and filters as a commit does", async () => {
  const repo = tempRepo({ "old.css": "a {}\r\n", ".gitattributes": "*.js filter=upper\n" });
  repo.git("config", "core.autocrlf", "true");
  repo.git("config", "filter.upper.clean", "tr a-z A-Z");
  writeFiles(repo.dir, { "old.css": "a {}\r\nb {}\r\n", "new.css": "p {}\r\n", "app.js": "quiet\n" });
  expect(await holds(repo, repo.commit)).toBe(true);
});

it("does not hold any commit while a submodule has edits of its own", async () => {
  const repo = tempRepo(APP);
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", tempRepo({ "ui.css": "a {}" }).dir, "ui");
  const head = repo.commit();
  expect(await holds(repo, () => head)).toBe(true);
  writeFiles(repo.dir, { "ui/ui.css": "a { color: red }" });
  expect(await holds(repo, () => head)).toBe(false);
});

it("notices code that is written while it watches, even if it is put back, and no log", async () => {
  const repo = tempRepo(APP);
  writeFiles(repo.dir, { "new.css": "a {}" });
  utimesSync(join(repo.dir, "app.css"), 1, 1);
  const { writtenSince } = await watch(repo);
  writeFiles(repo.dir, { "dev.log": "GET /" });
  repo.git("add", "new.css");
  expect(await writtenSince()).toEqual([]);
  writeFiles(repo.dir, { "app.css": APP["app.css"] });
  expect(await writtenSince()).toContain("app.css");
});

it("passes over what a dev server generates again as a page loads, unless code in it has changed", async () => {
  const generated = { "types/icons.d.ts": "export {}", "routes.gen.ts": "// Generated by a router\nexport {}" };
  const repo = tempRepo({ ...APP, ...generated });
  utimesSync(join(repo.dir, "routes.gen.ts"), 1, 1);
  const { writtenSince } = await watch(repo);
  writeFiles(repo.dir, { ...generated, "types/icons.d.ts": "export type Icon = 1" });
  expect(await writtenSince()).toEqual([]);
  writeFiles(repo.dir, { "routes.gen.ts": "// Generated by a router\nexport const more = 1" });
  expect(await writtenSince()).toEqual(["routes.gen.ts"]);
});

it("leaves the repository's index and objects as they were", async () => {
  const repo = tempRepo(APP);
  writeFiles(repo.dir, { "private.env": "A=1", "app.css": "a {}" });
  const look = () => [
    readFileSync(join(repo.dir, ".git/index")),
    readdirSync(join(repo.dir, ".git/objects"), { recursive: true }),
  ];
  const before = look();
  await watch(repo);
  expect(look()).toEqual(before);
});

it("tells a build whether it holds more than its commit", () => {
  const repo = tempRepo(APP);
  writeFiles(repo.dir, { "NOTES.md": "x", ".cursor/mcp.json": "{}" });
  expect(hasUncommittedCode(repo.dir)).toBe(false);
  writeFiles(repo.dir, { "app.css": "a {}" });
  expect(hasUncommittedCode(repo.dir)).toBe(true);
});
